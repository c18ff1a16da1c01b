package aicsim.cli.trace;

import aicsim.cli.files.OutputFile;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.util.HashMap;
import java.util.Map;

/**
 * Chrome trace events as JSON, one to a line. A trace has many slices and few words, so each word is quoted once and
 * the lines are put together by hand, at a fraction of a JSON generator's cost.
 */
final class EventLines {
    private static final int BATCH_CHARS = 1 << 15;
    private static final int MOST_WORDS = 10_000;

    private final OutputFile file;
    private final Map<String, String> quoted = new HashMap<>();
    private final StringBuilder text = new StringBuilder(
            "{\"profilingType\":\"op\",\"displayTimeUnit\":\"ns\",\"schemaVersion\":1,\"traceEvents\":[");
    private String separator = "";

    /** A thread of a process, as the fields that place an event on it. */
    record Track(String fields) {
        Track(int process, int thread) {
            this(",\"pid\":" + process + ",\"tid\":" + thread);
        }
    }

    EventLines(OutputFile file) {
        this.file = file;
    }

    /** Gives a name to the track, or to its process; {@code what} says which. */
    void name(Track track, String what, String name) {
        begin('M', what, track);
        text.append(",\"args\":{\"name\":").append(quote(name)).append("}}");
    }

    /** The one argument is a number or a text. */
    void slice(Track track, String category, String name, long fromNanos, long toNanos, String key, Object value) {
        begin('X', name, track);
        text.append(",\"cat\":").append(quote(category)).append(",\"ts\":");
        micros(fromNanos);
        text.append(",\"dur\":");
        micros(toNanos - fromNanos);
        text.append(",\"args\":{").append(quote(key)).append(':');
        if (value instanceof Long number) {
            text.append(number.longValue());
        } else {
            text.append(quote(value.toString()));
        }
        text.append("}}");
    }

    /** The values of a counter's series from this time on, in tenths of its unit. */
    void counter(Track track, String name, long nanos, Map<String, Long> tenths) {
        begin('C', name, track);
        text.append(",\"ts\":");
        micros(nanos);
        text.append(",\"args\":");
        char before = '{';
        for (Map.Entry<String, Long> series : tenths.entrySet()) {
            long value = series.getValue();
            text.append(before).append(quote(series.getKey())).append(':').append(value / 10);
            if (value % 10 != 0) {
                text.append('.').append(value % 10);
            }
            before = ',';
        }
        text.append("}}");
    }

    /** Ends the document, and puts the file in its place. */
    void finish() {
        file.finish(out -> out.append(text).append("]}"));
    }

    private void begin(char phase, String name, Track track) {
        if (text.length() >= BATCH_CHARS) {
            flush();
        }
        text.append(separator).append("{\"ph\":\"").append(phase);
        text.append("\",\"name\":").append(quote(name)).append(track.fields());
        separator = ",\n";
    }

    private void micros(long nanos) {
        int part = (int) (nanos % 1000);
        text.append(nanos / 1000)
                .append(part < 10 ? ".00" : part < 100 ? ".0" : ".")
                .append(part);
    }

    private String quote(String word) {
        return quoted.computeIfAbsent(
                word, plain -> '"' + new String(JsonStringEncoder.getInstance().quoteAsString(plain)) + '"');
    }

    private void flush() {
        file.append(text);
        text.setLength(0);
        if (quoted.size() > MOST_WORDS) {
            quoted.clear();
        }
    }
}
