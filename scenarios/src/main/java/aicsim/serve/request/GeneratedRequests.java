package aicsim.serve.request;

import static aicsim.serve.request.RequestKeys.COUNT;
import static aicsim.serve.request.RequestKeys.INPUT_TOKENS;
import static aicsim.serve.request.RequestKeys.OUTPUT_TOKENS;

import aicsim.input.Documents;
import aicsim.input.Fields;
import aicsim.input.Key;
import aicsim.input.Value;
import aicsim.kernel.SizeDistribution;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;

/** Requests whose lengths are given or drawn. */
record GeneratedRequests(int count, Length input, Length output) implements RequestSource {
    record Length(SizeDistribution tokens, Object plain) {
        static Length read(Value written) {
            Value value = written.isText() ? Documents.structured(written) : written;
            // Taken as a list, 1,024 would be a choice of 1 and 24.
            if (value.isText()) {
                SizeDistribution.SIZE.read(value);
            }
            return new Length(SizeDistribution.read(value), value.toPlain());
        }

        boolean isDrawn() {
            return !(tokens instanceof SizeDistribution.Choice choice)
                    || choice.sizes().size() > 1;
        }

        @Override
        public String toString() {
            return String.format(Locale.ROOT, isDrawn() ? "up to %,d" : "%,d", tokens.largest());
        }
    }

    static GeneratedRequests read(Fields keys) {
        for (Key<?> key : List.of(COUNT, INPUT_TOKENS, OUTPUT_TOKENS)) {
            if (!keys.has(key)) {
                throw keys.error(key, "is required, unless a file gives the requests");
            }
        }
        return new GeneratedRequests(
                keys.read(COUNT), Length.read(keys.read(INPUT_TOKENS)), Length.read(keys.read(OUTPUT_TOKENS)));
    }

    @Override
    public long spanNanos() {
        return 0;
    }

    @Override
    public long nanos(int number) {
        return 0;
    }

    @Override
    public Request request(int number, double arrivalSeconds, Random lengths) {
        return new Request(
                number, arrivalSeconds, input.tokens.next(lengths), output.tokens.next(lengths), LongList.of(), 0);
    }

    @Override
    public boolean isRandom() {
        return input.isDrawn() || output.isDrawn();
    }

    @Override
    public String summary() {
        return String.format(
                Locale.ROOT, "%,d request%s of %s tokens in and %s out", count, count == 1 ? "" : "s", input, output);
    }

    @Override
    public Map<String, Object> toPlain() {
        Map<String, Object> plain = new LinkedHashMap<>();
        plain.put(COUNT.name(), count);
        plain.put(INPUT_TOKENS.name(), input.plain);
        plain.put(OUTPUT_TOKENS.name(), output.plain);
        return plain;
    }
}
