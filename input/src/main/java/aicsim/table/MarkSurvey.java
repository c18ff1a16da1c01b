package aicsim.table;

import aicsim.input.InputException;
import aicsim.input.Names;
import aicsim.input.Value;
import aicsim.table.Numeral.Clue;
import aicsim.table.Numeral.Mark;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Which decimal marks the cells of each column show. It keeps counts and a few cells, however long the table. */
final class MarkSurvey {
    /** A cell that shows a decimal mark. */
    record Witness(String column, long line, String text, Mark mark, boolean isSure) {
        private Witness orSurer(Witness later) {
            return later.isSure && !isSure ? later : this;
        }

        @Override
        public String toString() {
            return cite(column, line, text) + " shows a decimal " + Names.of(mark);
        }
    }

    /** The cells of one column. */
    static final class Column {
        private final Map<Mark, Witness> witnesses = new EnumMap<>(Mark.class);
        private final Map<Mark, String> firstDoubtful = new EnumMap<>(Mark.class);
        private final long[] showing = new long[2];
        private final long[] doubtful = new long[2];
        private boolean hasLists;

        /** The first sure cell that shows this mark, or else the first likely one. */
        Optional<Witness> witness(Mark mark) {
            return Optional.ofNullable(witnesses.get(mark));
        }

        /** The first cell that has this mark before three digits, with its place. */
        Optional<String> firstDoubtful(Mark mark) {
            return Optional.ofNullable(firstDoubtful.get(mark));
        }

        /** A witness to the mark that more cells show; of two as common, the one that comes first. */
        Optional<Witness> prevailing() {
            Witness point = witnesses.get(Mark.POINT);
            Witness comma = witnesses.get(Mark.COMMA);
            if (point == null || comma == null) {
                return Optional.ofNullable(point == null ? comma : point);
            }
            long lead = showing[Mark.POINT.ordinal()] - showing[Mark.COMMA.ordinal()];
            return Optional.of(lead > 0 || (lead == 0 && point.line() < comma.line()) ? point : comma);
        }

        /** Whether the cells that show this mark are too few to make thousands of those that have the other. */
        boolean isOutnumbered(Mark mark) {
            return showing[mark.ordinal()] < doubtful[mark.other().ordinal()];
        }

        private void add(String name, long line, String text) {
            Numeral numeral = Numeral.parse(Numeral.narrow(text));
            if (numeral == null) {
                hasLists |= text.contains(",");
                return;
            }
            int mark = numeral.mark().ordinal();
            if (numeral.clue() == Clue.DOUBTFUL) {
                doubtful[mark]++;
                firstDoubtful.computeIfAbsent(numeral.mark(), absent -> cite(name, line, text));
            } else if (numeral.clue() != Clue.NONE) {
                showing[mark]++;
                Witness cell = new Witness(name, line, text, numeral.mark(), numeral.clue() == Clue.SURE);
                witnesses.merge(cell.mark(), cell, Witness::orSurer);
            }
        }
    }

    private final List<Column> columns = new ArrayList<>();
    private final Map<Mark, Witness> best = new EnumMap<>(Mark.class);
    private final boolean isComplete;

    MarkSurvey(TableReader table, long maxRows) {
        List<String> names = table.header().names();
        names.forEach(name -> columns.add(new Column()));
        long rows = 0;
        for (; rows < maxRows && hasReadableRow(table); rows++) {
            Row row = table.next();
            if (row.cells().size() > names.size()) {
                continue;
            }
            for (int at = 0; at < names.size(); at++) {
                if (!row.isTyped(at)) {
                    String text =
                            Value.text(row.place(), "", row.cells().get(at)).asText();
                    columns.get(at).add(names.get(at), row.place().line(), text);
                }
            }
        }
        isComplete = rows < maxRows;
        columns.stream()
                .filter(column -> !column.hasLists)
                .flatMap(column -> Stream.of(Mark.values()).flatMap(mark -> column.witness(mark).stream()))
                .forEach(cell -> best.merge(cell.mark(), cell, Witness::orSurer));
    }

    /** A broken line ends the survey. The table's own reader reports it on getting there. */
    private static boolean hasReadableRow(TableReader table) {
        try {
            return table.hasNext();
        } catch (InputException e) {
            return false;
        }
    }

    private static String cite(String column, long line, String text) {
        return Names.quote(text) + " (" + column + ", line " + line + ")";
    }

    boolean isComplete() {
        return isComplete;
    }

    Column column(int index) {
        return columns.get(index);
    }

    /** The best witness to a mark in any column of numbers. */
    Optional<Witness> anywhere(Mark mark) {
        return Optional.ofNullable(best.get(mark));
    }
}
