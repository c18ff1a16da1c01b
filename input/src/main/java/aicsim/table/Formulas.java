package aicsim.table;

import java.util.regex.Pattern;

/**
 * Keeps a spreadsheet from running text as a formula, by the apostrophe that spreadsheets themselves use. Text that
 * already starts that way gets one more, so that reading always gives back what was written.
 */
final class Formulas {
    private static final Pattern FORMULA = Pattern.compile("'*+\\s*+[-+=@＝＋－＠]");
    private static final Pattern NUMBER = Pattern.compile("[-+](\\d++\\.?\\d*+|\\.\\d++)([eE][-+]?\\d++)?");

    private Formulas() {}

    static String defuse(String text) {
        return FORMULA.matcher(text).lookingAt() && !NUMBER.matcher(text).matches() ? "'" + text : text;
    }

    static String restore(String cell) {
        return cell.startsWith("'") && FORMULA.matcher(cell).lookingAt() ? cell.substring(1) : cell;
    }
}
