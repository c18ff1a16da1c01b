package aicsim.table;

import aicsim.input.InputException;
import aicsim.input.Names;
import aicsim.input.Value;
import aicsim.table.MarkSurvey.Column;
import aicsim.table.MarkSurvey.Witness;
import aicsim.table.Numeral.Clue;
import aicsim.table.Numeral.Mark;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Respells a table's numbers plainly, with one decimal mark for each column. Other text is left as it is.
 *
 * <p>A column's mark is the one that most of its cells show. If none shows any, the other columns may confirm the usual
 * reading of {@code 1,234}: a fraction in a measure, and thousands in a count. They never overturn it, since a table
 * can have two writers, as a sweep's result has. The answer depends on the file alone, not on which cells were asked
 * for before, and any thread may ask.
 */
final class LocalNumbers {
    /** A column that shows its mark in this many rows is settled, which spares a long export a second reading. */
    static final int FIRST_ROWS = 10_000;

    /** What is left of 4,096 when it is not quoted in a comma-separated file. */
    private static final Pattern SPLIT_OFF = Pattern.compile("0\\d\\d");

    private final char separator;
    private final Supplier<TableReader> fromTheTop;
    private @Nullable MarkSurvey ofFirstRows;
    private @Nullable MarkSurvey ofAllRows;

    LocalNumbers(char separator, Supplier<TableReader> fromTheTop) {
        this.separator = separator;
        this.fromTheTop = fromTheTop;
    }

    Value measure(Value cell, int column) {
        return respell(cell, column, false);
    }

    Value count(Value cell, int column) {
        if (separator == ',' && SPLIT_OFF.matcher(cell.asText()).matches()) {
            throw cell.error(Names.quote(cell.asText()) + " looks like the end of a number that a comma has split;"
                    + " write numbers without separators or leading zeros");
        }
        return respell(cell, column, true);
    }

    private Value respell(Value cell, int column, boolean isCount) {
        String text = Numeral.narrow(cell.asText());
        Numeral numeral = Numeral.parse(text);
        if (numeral == null) {
            return Value.text(cell.place(), cell.key(), text);
        }
        Mark mark = numeral.clue() == Clue.NONE
                ? numeral.mark()
                : markOf(cell, numeral, column, isCount && numeral.rest().isEmpty());
        return Value.text(cell.place(), cell.key(), numeral.plain(mark));
    }

    private Mark markOf(Value cell, Numeral numeral, int index, boolean isCount) {
        MarkSurvey survey = surveyOf(index);
        Column column = survey.column(index);
        Witness prevailing = column.prevailing().orElse(null);
        if (numeral.clue() != Clue.DOUBTFUL) {
            if (prevailing != null && prevailing.mark() != numeral.mark()) {
                throw cell.error(Names.quote(cell.asText()) + " shows a decimal " + Names.of(numeral.mark()) + ", but "
                        + prevailing + "; write the whole column in one way");
            }
            return numeral.mark();
        }
        if (prevailing == null) {
            return usualMark(cell, numeral, column, survey, isCount);
        }
        Mark mark = prevailing.mark();
        Optional<Witness> dissent = column.witness(mark.other());
        if (dissent.isPresent()) {
            throw ambiguous(cell, numeral, isCount, ", since " + prevailing + " and " + dissent.get());
        }
        // One slip among 12.345 and its like must not make thousands of them all.
        boolean restsOnASlip = !isCount && mark != numeral.mark() && !prevailing.isSure() && column.isOutnumbered(mark);
        if (restsOnASlip || (isCount && mark == numeral.mark() && !isRound(numeral))) {
            throw ambiguous(cell, numeral, isCount, ", since " + prevailing);
        }
        return mark;
    }

    /** For a column that shows no mark. A decimal point is presumed; a decimal comma must be shown. */
    private Mark usualMark(Value cell, Numeral numeral, Column column, MarkSurvey survey, boolean isCount) {
        Mark usual = isCount ? numeral.mark().other() : numeral.mark();
        if (isCount && usual == Mark.POINT && (separator == ',' || !isRound(numeral))) {
            return usual;
        }
        Optional<String> rival = column.firstDoubtful(numeral.mark().other());
        if (rival.isPresent()) {
            throw ambiguous(cell, numeral, isCount, ", since " + rival.get() + " has the other mark");
        }
        Optional<Witness> point = survey.anywhere(Mark.POINT);
        // Between commas, a quoted 8,16 is far more often a list than a number.
        Optional<Witness> comma = survey.anywhere(Mark.COMMA).filter(shown -> shown.isSure() || separator != ',');
        Optional<Witness> pro = usual == Mark.POINT ? point : comma.filter(shown -> shown.isSure() || separator == ';');
        Optional<Witness> contra = usual == Mark.POINT ? comma : point;
        int lead = weight(pro) - weight(contra);
        boolean isPresumed = usual == Mark.POINT && !isCount;
        // Columns that are sure of different marks had different writers, and say nothing of this one.
        if (lead > 0 || (isPresumed && lead == 0 && contra.map(Witness::isSure).orElse(true))) {
            return usual;
        }
        throw ambiguous(
                cell, numeral, isCount, contra.map(shown -> ", since " + shown).orElse(""));
    }

    private static int weight(Optional<Witness> witness) {
        return witness.map(shown -> shown.isSure() ? 2 : 1).orElse(0);
    }

    private synchronized MarkSurvey surveyOf(int column) {
        if (ofFirstRows == null) {
            ofFirstRows = survey(FIRST_ROWS);
        }
        if (ofFirstRows.isComplete() || ofFirstRows.column(column).prevailing().isPresent()) {
            return ofFirstRows;
        }
        if (ofAllRows == null) {
            ofAllRows = survey(Long.MAX_VALUE);
        }
        return ofAllRows;
    }

    private MarkSurvey survey(long maxRows) {
        try (TableReader table = fromTheTop.get()) {
            return new MarkSurvey(table, maxRows);
        }
    }

    /** Whether a doubtful number is whole in both of its readings. */
    private static boolean isRound(Numeral doubtful) {
        return doubtful.digits().endsWith("000");
    }

    private static InputException ambiguous(Value cell, Numeral numeral, boolean isCount, String reason) {
        String digits = numeral.digits();
        String fraction = isRound(numeral) ? digits.substring(0, digits.length() - ".000".length()) : digits + "0";
        return cell.error(Names.quote(cell.asText()) + " is ambiguous" + reason + "; write "
                + numeral.plain(numeral.mark().other())
                + (isCount && !isRound(numeral)
                        ? ", or round it if it is a fraction"
                        : " or " + fraction + numeral.rest()));
    }
}
