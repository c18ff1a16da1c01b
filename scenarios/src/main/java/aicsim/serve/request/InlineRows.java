package aicsim.serve.request;

import aicsim.input.Names;
import aicsim.input.Value;
import aicsim.kernel.Kernel;
import aicsim.serve.request.RecordedRequests.Entry;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A trace as the value of {@code rows}: {@code 0s 374 44; 4.3s 6758 500 512:0,14..26}. A row has a time, if the trace
 * has any, the tokens in and out, and perhaps the tokens for each prefix id, with the ids.
 */
final class InlineRows {
    private static final Pattern ROW = Pattern.compile("(?:(?<time>\\d{1,9}(?:\\.\\d{1,9})?)s\\s+)?"
            + "(?<in>[1-9]\\d{0,9})\\s+(?<out>[1-9]\\d{0,9})(?:\\s+(?<block>[1-9]\\d{0,5}):(?<ids>\\S+))?");

    /** JSON parsers limit the length of a text, so a long trace is a list of them. */
    private static final int CHARS_PER_TEXT = 1 << 16;

    private InlineRows() {}

    static List<String> spell(RecordedRequests trace) {
        List<String> texts = new ArrayList<>();
        StringBuilder text = new StringBuilder();
        for (int number = 0; number < trace.count(); number++) {
            if (text.length() > CHARS_PER_TEXT) {
                texts.add(text.toString());
                text.setLength(0);
            }
            text.append(text.isEmpty() ? "" : "; ");
            if (trace.hasTimes()) {
                BigDecimal seconds = BigDecimal.valueOf(trace.nanos(number), 9);
                text.append(seconds.stripTrailingZeros().toPlainString()).append("s ");
            }
            Entry entry = trace.entries().get(number);
            text.append(entry.inputTokens()).append(' ').append(entry.outputTokens());
            if (!entry.ids().isEmpty()) {
                text.append(' ').append(entry.tokensPerId()).append(':').append(entry.ids());
            }
        }
        texts.add(text.toString());
        return texts;
    }

    static RecordedRequests read(Value rows, int most) {
        List<Entry> entries = new ArrayList<>();
        int timed = 0;
        for (Value text : rows.isList() ? rows.asList() : List.of(rows)) {
            for (String written : text.asText().split(";", -1)) {
                if (written.isBlank() || entries.size() == most) {
                    continue;
                }
                if (entries.size() == RequestKeys.MAX_COUNT) {
                    throw text.error("more than the limit of " + RequestKeys.MAX_COUNT + " requests");
                }
                Matcher row = ROW.matcher(written.strip());
                try {
                    entries.add(entry(row));
                } catch (NumberFormatException e) {
                    throw text.error("expected rows such as '4.3s 396 109', with the time, the tokens in and the"
                            + " tokens out, not " + Names.quote(written.strip()));
                }
                timed += row.group("time") == null ? 0 : 1;
            }
        }
        if (entries.isEmpty()) {
            throw rows.error("has no requests");
        }
        if (timed > 0 && timed < entries.size()) {
            throw rows.error("only " + timed + " of " + entries.size() + " rows have a time; give all one, or none");
        }
        return RecordedRequests.sorted(entries, timed > 0);
    }

    private static Entry entry(Matcher row) {
        if (!row.matches()) {
            throw new NumberFormatException();
        }
        String time = row.group("time");
        long nanos = time == null ? 0 : new BigDecimal(time).movePointRight(9).longValue();
        int input = tokens(row.group("in"));
        int output = tokens(row.group("out"));
        if (row.group("ids") == null) {
            return new Entry(nanos, input, output, "", 0);
        }
        String ids = PrefixIds.spell(PrefixIds.parse(row.group("ids"), input));
        return new Entry(nanos, input, output, ids, Integer.parseInt(row.group("block")));
    }

    private static int tokens(String digits) {
        int tokens = Integer.parseInt(digits);
        if (tokens > Kernel.MAX_SIZE) {
            throw new NumberFormatException(digits);
        }
        return tokens;
    }
}
