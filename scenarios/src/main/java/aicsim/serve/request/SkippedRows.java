package aicsim.serve.request;

import aicsim.input.InputException;
import aicsim.input.Place;
import aicsim.input.Warnings;
import java.util.EnumMap;
import java.util.Map;

/** The rows of a trace that make no request, by cause. */
final class SkippedRows {
    enum Cause {
        NO_TOKENS("0 tokens in or out"),
        LENGTH("no usable length"),
        TIME("no usable time"),
        IDS("unusable prefix ids"),
        FORM("another form than a request's");

        private final String inWords;

        Cause(String inWords) {
            this.inWords = inWords;
        }
    }

    private static final class Tally {
        final Place first;
        final String detail;
        int rows;

        Tally(Place first, String detail) {
            this.first = first;
            this.detail = detail;
        }
    }

    private final Map<Cause, Tally> byCause = new EnumMap<>(Cause.class);

    /** The detail may start with the place, as an error's message does. */
    void add(Cause cause, Place place, String detail) {
        byCause.computeIfAbsent(cause, first -> new Tally(place, detail.replace(place + ": ", ""))).rows++;
    }

    int count() {
        return byCause.values().stream().mapToInt(tally -> tally.rows).sum();
    }

    /** Failed requests are a normal part of a trace. Where most rows cannot be read, the rest are not to be trusted. */
    void refuseIfMost(int usable) {
        byCause.forEach((cause, tally) -> {
            if (cause != Cause.NO_TOKENS && tally.rows > usable) {
                throw refusal(cause, tally, usable);
            }
        });
        Tally failed = byCause.get(Cause.NO_TOKENS);
        if (usable == 0 && failed != null) {
            throw refusal(Cause.NO_TOKENS, failed, usable);
        }
    }

    private InputException refusal(Cause cause, Tally tally, int usable) {
        return tally.first.error(
                tally.detail + " (" + tally.rows + " of " + (usable + count()) + " rows have " + cause.inWords + ")");
    }

    Warnings warnings() {
        Warnings all = Warnings.NONE;
        for (Map.Entry<Cause, Tally> entry : byCause.entrySet()) {
            Tally tally = entry.getValue();
            String cause = entry.getKey().inWords;
            String text = tally.rows == 1
                    ? "skipped 1 row with " + cause
                    : "skipped " + tally.rows + " rows with " + cause + ", of which this is the first";
            all = all.and(Warnings.remark(tally.first, cause, text + " (" + tally.detail + ")"));
        }
        return all;
    }
}
