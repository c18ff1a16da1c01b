package aicsim.serve.request;

import aicsim.input.Names;
import aicsim.input.Value;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a trace's times, which are all written as its first is. Differences are exact, however large the times. */
final class TraceClock {
    private static final Pattern NUMBER =
            Pattern.compile("[-+]?(\\d{1,30}\\.?\\d{0,30}|\\.\\d{1,30})([eE][-+]?\\d\\d?)?");

    /** The year comes first, since 01/02/2024 has two readings. */
    private static final Pattern DATE = Pattern.compile("(\\d{4})[-/.](\\d\\d?)[-/.](\\d\\d?)(?:T|\\h+)"
            + "(\\d\\d?):(\\d\\d)(?::(\\d\\d)(?:[.,](\\d{1,9}))?)?\\h*(Z|UTC|GMT|[-+]\\d\\d(?::?\\d\\d)?)?");

    private enum Form {
        NUMBER("a number"),
        LOCAL_DATE("a date without a zone"),
        ZONED_DATE("a date with a zone");

        private final String inWords;

        Form(String inWords) {
            this.inWords = inWords;
        }
    }

    private record Time(Form form, BigDecimal ticks) {}

    private @Nullable Time first;
    private boolean hasFractions;

    /** In seconds for dates, and otherwise in the column's own unit. */
    double sinceFirst(Value cell) {
        Time time = parse(cell);
        if (first == null) {
            first = time;
        }
        if (time.form != first.form) {
            throw cell.error(Names.quote(cell.asText()) + " is " + time.form.inWords + ", but the first time is "
                    + first.form.inWords);
        }
        hasFractions = hasFractions || time.ticks.stripTrailingZeros().scale() > 0;
        return time.ticks.subtract(first.ticks).doubleValue();
    }

    boolean hasDates() {
        return first != null && first.form != Form.NUMBER;
    }

    boolean hasFractions() {
        return hasFractions;
    }

    private static Time parse(Value cell) {
        String text = cell.asText();
        if (NUMBER.matcher(text).matches()) {
            return new Time(Form.NUMBER, new BigDecimal(text));
        }
        Matcher date = DATE.matcher(text);
        if (!date.matches()) {
            throw cell.error("expected a number, or a date with the year first, such as 2024-05-12 18:15:46.68, not "
                    + Names.quote(text));
        }
        String zone = date.group(8);
        try {
            long seconds = LocalDateTime.of(
                            part(date, 1), part(date, 2), part(date, 3), part(date, 4), part(date, 5), part(date, 6))
                    .toEpochSecond(
                            zone == null || Character.isLetter(zone.charAt(0)) ? ZoneOffset.UTC : ZoneOffset.of(zone));
            BigDecimal fraction = new BigDecimal("." + Objects.requireNonNullElse(date.group(7), "0"));
            return new Time(
                    zone == null ? Form.LOCAL_DATE : Form.ZONED_DATE, fraction.add(BigDecimal.valueOf(seconds)));
        } catch (DateTimeException e) {
            throw cell.error("there is no such date and time as " + Names.quote(text));
        }
    }

    private static int part(Matcher date, int group) {
        return Integer.parseInt(Objects.requireNonNullElse(date.group(group), "0"));
    }
}
