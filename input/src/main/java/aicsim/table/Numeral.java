package aicsim.table;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A number with a point, a comma or groups of digits, and perhaps a unit, and what it tells of its writer's decimal mark.
 *
 * @param digits up to the exponent
 * @param rest the exponent and the unit
 * @param mark the decimal mark that it shows or, if it is {@link Clue#DOUBTFUL}, the one mark that it has
 */
record Numeral(String digits, String rest, Mark mark, Clue clue) {
    enum Mark {
        POINT('.'),
        COMMA(',');

        private final char sign;

        Mark(char sign) {
            this.sign = sign;
        }

        Mark other() {
            return this == POINT ? COMMA : POINT;
        }
    }

    enum Clue {
        /** {@code 4 096} reads the same with either mark. */
        NONE,
        /** One mark before three digits, as in {@code 1,234}, is decimal in one country and groups in the next. */
        DOUBTFUL,
        /** {@code 8,16} and {@code 1.2} have one reading as numbers, but may be a list and a label. */
        LIKELY,
        /** {@code 0,824}, {@code 2 634,125} and {@code 1,5E+03} are nothing but numbers. */
        SURE
    }

    private static final Pattern FORM = Pattern.compile("(?<digits>[-+]?"
            + "(?<whole>[1-9]\\d{0,2}(?<group>[.,'’\\h])\\d{3}(?:\\k<group>\\d{3}){0,5}|\\d*+)"
            + "(?:(?!\\k<group>)(?<mark>[.,])(?<places>\\d++))?)"
            + "(?<exponent>[eE][-+]?\\d++)?(?:\\h*+[\\p{L}/]++)?");

    /** Null for any other text, which includes digits that need no respelling. */
    static @Nullable Numeral parse(String text) {
        if (!mayBeOne(text)) {
            return null;
        }
        Matcher form = FORM.matcher(text);
        if (!form.matches()) {
            return null;
        }
        String digits = form.group("digits");
        String rest = text.substring(digits.length());
        String whole = form.group("whole");
        boolean hasExponent = form.group("exponent") != null;
        String group = form.group("group");
        if (form.group("mark") != null) {
            boolean isSure = group != null
                    || hasExponent
                    || (whole.equals("0") && form.group("places").length() > 2);
            Mark mark = form.group("mark").equals(".") ? Mark.POINT : Mark.COMMA;
            return new Numeral(digits, rest, mark, isSure ? Clue.SURE : Clue.LIKELY);
        }
        if (group == null) {
            return null;
        }
        if (!".,".contains(group)) {
            return new Numeral(digits, rest, Mark.POINT, Clue.NONE);
        }
        Mark mark = group.equals(".") ? Mark.POINT : Mark.COMMA;
        if (whole.indexOf(group) != whole.lastIndexOf(group)) {
            return new Numeral(digits, rest, mark.other(), Clue.LIKELY);
        }
        return new Numeral(digits, rest, mark, hasExponent ? Clue.SURE : Clue.DOUBTFUL);
    }

    /** With ASCII for the full-width digits and point that a Chinese keyboard types. */
    static String narrow(String text) {
        String narrow = text;
        for (int at = 0; at < text.length(); at++) {
            char letter = text.charAt(at);
            if ((letter >= '０' && letter <= '９') || letter == '．') {
                narrow = narrow.replace(letter, (char) (letter - '０' + '0'));
            }
        }
        return narrow;
    }

    /** Spares most cells the pattern. */
    private static boolean mayBeOne(String text) {
        for (int at = 0; at < text.length(); at++) {
            char letter = text.charAt(at);
            if (!Character.isDigit(letter)) {
                return !Character.isLetter(letter);
            }
        }
        return false;
    }

    /** Without groups and with a point, given the writer's decimal mark. */
    String plain(Mark decimal) {
        StringBuilder plain = new StringBuilder();
        for (int at = 0; at < digits.length(); at++) {
            char letter = digits.charAt(at);
            if (letter == decimal.sign) {
                plain.append('.');
            } else if (letter == '-' || Character.isDigit(letter)) {
                plain.append(letter);
            }
        }
        return plain.append(rest).toString();
    }
}
