package aicsim.table;

import aicsim.input.InputException;
import aicsim.input.Names;
import aicsim.input.Value;
import java.util.regex.Pattern;

/** Numbers as a spreadsheet's locale spells them. One that has two readings is refused; other text is left as it is. */
final class LocalNumbers {
    /** A single mark before three digits is a decimal mark in one country and groups thousands in the next. */
    private static final Pattern ONE_MARK = Pattern.compile("-?[1-9]\\d{0,2}[.,]\\d{3}");

    private static final Pattern DECIMAL_COMMA = Pattern.compile("-?\\d+,\\d+([eE][-+]?\\d+)?");
    private static final Pattern GROUPED_WITH_POINT = Pattern.compile("-?[1-9]\\d{0,2}([,'’\\h]\\d{3}){1,6}(\\.\\d+)?");
    private static final Pattern GROUPED_WITH_COMMA = Pattern.compile("-?[1-9]\\d{0,2}([.'’\\h]\\d{3}){1,6}(,\\d+)?");

    /** What is left of 4,096 when it is not quoted in a comma-separated file. */
    private static final Pattern SPLIT_OFF = Pattern.compile("0\\d\\d");

    private LocalNumbers() {}

    static Value decimal(Value value, Row row) {
        String text = value.asText();
        if (!ONE_MARK.matcher(text).matches()) {
            return plain(value);
        }
        if (text.contains(",") || (row.header().separator() != ',' && hasDecimalCommas(row))) {
            throw ambiguous(value);
        }
        return value;
    }

    static Value whole(Value value, Row row) {
        String text = value.asText();
        boolean commaSeparated = row.header().separator() == ',';
        if (commaSeparated && SPLIT_OFF.matcher(text).matches()) {
            throw value.error(Names.quote(text) + " looks like the end of a number that a comma has split;"
                    + " write numbers without separators or leading zeros");
        }
        if (!ONE_MARK.matcher(text).matches()) {
            return plain(value);
        }
        if (text.endsWith("000") && (text.contains(".") || !commaSeparated)) {
            throw ambiguous(value);
        }
        if (text.contains(".")) {
            throw value.error(Names.quote(text) + " is ambiguous; write " + text.replace(".", "")
                    + ", or round it if it is a fraction");
        }
        return respelt(value, text.replace(",", ""));
    }

    private static Value plain(Value value) {
        String text = value.asText();
        if (GROUPED_WITH_POINT.matcher(text).matches()) {
            return respelt(value, text.replaceAll("[^-\\d.]", ""));
        }
        if (GROUPED_WITH_COMMA.matcher(text).matches()) {
            return respelt(value, text.replaceAll("[^-\\d,]", "").replace(',', '.'));
        }
        return DECIMAL_COMMA.matcher(text).matches() ? respelt(value, text.replace(',', '.')) : value;
    }

    private static boolean hasDecimalCommas(Row row) {
        return row.cells().stream().anyMatch(cell -> cell.matches("-?\\d+,(\\d\\d?|\\d{4,})"));
    }

    private static InputException ambiguous(Value value) {
        String text = value.asText();
        String decimal = text.endsWith("000") ? text.substring(0, text.length() - 4) : text.replace(',', '.') + "0";
        return value.error(
                Names.quote(text) + " is ambiguous; write " + text.replaceAll("[.,]", "") + " or " + decimal);
    }

    private static Value respelt(Value value, String text) {
        return Value.text(value.place(), value.key(), text);
    }
}
