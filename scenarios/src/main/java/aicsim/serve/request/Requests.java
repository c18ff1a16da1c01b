package aicsim.serve.request;

import static aicsim.serve.request.RequestKeys.CONCURRENCY;
import static aicsim.serve.request.RequestKeys.COUNT;
import static aicsim.serve.request.RequestKeys.FILE;
import static aicsim.serve.request.RequestKeys.INPUT_TOKENS;
import static aicsim.serve.request.RequestKeys.OUTPUT_TOKENS;
import static aicsim.serve.request.RequestKeys.RATE;
import static aicsim.serve.request.RequestKeys.ROWS;
import static aicsim.serve.request.RequestKeys.UNIT;

import aicsim.input.Documents;
import aicsim.input.Fields;
import aicsim.input.Key;
import aicsim.input.KeyTable;
import aicsim.input.Place;
import aicsim.input.Quantity;
import aicsim.input.Warnings;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** A serving scenario's {@code requests}: what they are, and the pace at which they are sent. Immutable. */
public final class Requests {
    public static final KeyTable TABLE = RequestKeys.TABLE;

    private static final double NANOS_PER_SECOND = 1e9;

    private final RequestSource source;
    private final OptionalDouble rate;
    private final OptionalInt concurrency;
    private final int skippedRows;
    private final Warnings warnings;

    private Requests(
            RequestSource source, OptionalDouble rate, OptionalInt concurrency, int skippedRows, Warnings warnings) {
        this.source = source;
        this.rate = rate;
        this.concurrency = concurrency;
        this.skippedRows = skippedRows;
        this.warnings = warnings;
    }

    /**
     * A relative {@code file} starts from the folder.
     *
     * @param findsRate a search will choose the rate, so requests without times need none
     */
    public static Requests read(Fields written, Path folder, boolean findsRate) {
        Fields keys =
                RequestKeys.either(written.allowOnly(TABLE), RATE, CONCURRENCY, "each sets when requests are sent");
        keys = RequestKeys.either(keys, FILE, ROWS, "each is a trace");
        for (Key<?> trace : List.of(FILE, ROWS)) {
            for (Key<?> length : List.of(INPUT_TOKENS, OUTPUT_TOKENS)) {
                if (keys.has(trace) && keys.has(length)) {
                    throw keys.error(length, "cannot go with " + trace + ", since a trace has its own lengths");
                }
            }
        }
        if (!keys.has(FILE)) {
            keys.setAside(UNIT, "without a file");
        }
        OptionalDouble rate = keys.get(RATE).map(OptionalDouble::of).orElse(OptionalDouble.empty());
        OptionalInt concurrency = keys.get(CONCURRENCY).map(OptionalInt::of).orElse(OptionalInt.empty());
        if (!keys.has(FILE) && !keys.has(ROWS)) {
            GeneratedRequests generated = GeneratedRequests.read(keys);
            rate = untimedRate(keys, rate, findsRate, "no file gives the times");
            return new Requests(generated, rate, concurrency, 0, Warnings.NONE);
        }
        int most = keys.get(COUNT).orElse(Integer.MAX_VALUE);
        TraceReader.Outcome trace = keys.has(FILE)
                ? TraceReader.read(keys, Documents.resolve(folder, keys.read(FILE)), most)
                : new TraceReader.Outcome(InlineRows.read(keys.read(ROWS), most), 0, Warnings.NONE);
        if (!trace.requests().hasTimes()) {
            rate = untimedRate(
                    keys, rate, findsRate, "the trace has no column of times, such as timestamp or arrival_ms");
        }
        Warnings warnings = trace.warnings().and(unmet(keys, trace.requests()));
        return new Requests(trace.requests(), rate, concurrency, trace.skippedRows(), warnings);
    }

    /** The rate of requests that have no times. A search starts from one a second. */
    private static OptionalDouble untimedRate(Fields keys, OptionalDouble given, boolean findsRate, String why) {
        if (keys.has(RATE) || keys.has(CONCURRENCY)) {
            return given;
        }
        if (!findsRate) {
            throw keys.error(RATE, "give either rate, such as 4/s, or concurrency, since " + why);
        }
        return OptionalDouble.of(1);
    }

    /** What the keys ask for and the trace cannot give. */
    private static Warnings unmet(Fields keys, RecordedRequests trace) {
        Warnings unmet = Warnings.NONE;
        if (keys.get(COUNT).orElse(0) > trace.count()) {
            unmet = remark(keys, COUNT, "the trace has only " + trace.count() + " requests");
        }
        boolean isOneBurst = trace.hasTimes() && trace.count() > 1 && trace.spanNanos() == 0;
        if (isOneBurst && keys.get(RATE).filter(Double::isFinite).isPresent()) {
            unmet = unmet.and(remark(keys, RATE, "the trace's requests all have one time, so arrivals are Poisson"));
        }
        return unmet;
    }

    private static Warnings remark(Fields keys, Key<?> key, String text) {
        Place place = keys.written(key).orElseThrow().place();
        return Warnings.remark(place, key.name(), key + ": " + text);
    }

    public int count() {
        return source.count();
    }

    /** How many requests a closed loop keeps under way. */
    public OptionalInt concurrency() {
        return concurrency;
    }

    /** The mean rate, which for a trace is its gaps over its span. Empty in a closed loop, or if all come at once. */
    public OptionalDouble perSecond() {
        if (rate.isPresent()) {
            return Double.isFinite(rate.getAsDouble()) ? rate : OptionalDouble.empty();
        }
        return concurrency.isPresent() || source.spanNanos() == 0
                ? OptionalDouble.empty()
                : OptionalDouble.of((count() - 1) * NANOS_PER_SECOND / (double) source.spanNanos());
    }

    /** The same requests, as if this {@code rate} had been given in place of any {@code concurrency}. */
    public Requests atRate(double perSecond) {
        if (!(perSecond > 0)) {
            throw new IllegalArgumentException("a rate of " + perSecond);
        }
        return new Requests(source, OptionalDouble.of(perSecond), OptionalInt.empty(), skippedRows, warnings);
    }

    /** Whether the seed matters. */
    public boolean isRandom() {
        return source.isRandom() || isPoisson();
    }

    private boolean isPoisson() {
        return source.spanNanos() == 0 && count() > 1 && perSecond().isPresent();
    }

    /** The requests in order of arrival, each made when it is asked for. Their lengths do not depend on the pace. */
    public Iterator<Request> open(long seed) {
        SplittableRandom seeds = new SplittableRandom(seed);
        Random lengths = new Random(seeds.nextLong());
        IntToDoubleFunction arrivals = arrivals(seeds.nextLong());
        return IntStream.range(0, count())
                .mapToObj(number -> source.request(number, arrivals.applyAsDouble(number), lengths))
                .iterator();
    }

    /** In seconds, for each request in turn. */
    private IntToDoubleFunction arrivals(long seed) {
        if (isPoisson()) {
            return poisson(seed);
        }
        if (perSecond().isEmpty() || count() == 1) {
            return number -> 0;
        }
        if (rate.isEmpty()) {
            return number -> (double) source.nanos(number) / NANOS_PER_SECOND;
        }
        double span = (count() - 1) / rate.getAsDouble();
        return number -> (double) source.nanos(number) / (double) source.spanNanos() * span;
    }

    /**
     * As in {@code vllm bench serve}, each request follows a gap, and the gaps are scaled to add up to count / rate.
     * They are drawn twice, so that none is held. The clock starts after the first.
     */
    private IntToDoubleFunction poisson(long seed) {
        Random gaps = new Random(seed);
        double total = 0;
        for (int number = 0; number < count(); number++) {
            total += exponential(gaps);
        }
        double scale = count() / rate.orElseThrow() / total;
        gaps.setSeed(seed);
        double[] sum = {0};
        return number -> {
            double gap = exponential(gaps);
            sum[0] += number == 0 ? 0 : gap;
            return sum[0] * scale;
        };
    }

    private static double exponential(Random random) {
        return -StrictMath.log(1 - random.nextDouble());
    }

    /** The rows of the file that made no request, as far as it was read. */
    public int skippedRows() {
        return skippedRows;
    }

    /** The rows that were skipped, and what was inferred about the file. */
    public Warnings warnings() {
        return warnings;
    }

    /** Such as "2,000 recorded requests, at 4/s". It is the same for the keys of {@link #toPlain}. */
    public String summary() {
        if (concurrency.isPresent()) {
            return source.summary() + ", " + concurrency.getAsInt() + " at a time";
        }
        if (perSecond().isEmpty()) {
            return source.summary() + (count() == 1 ? "" : ", all at once");
        }
        return source.summary()
                + (isPoisson() ? ", Poisson at " : ", at ")
                + Quantity.RATE.format(perSecond().orElseThrow());
    }

    /** Keys that read back as these requests, with no other file. */
    public Map<String, Object> toPlain() {
        Map<String, Object> plain = new LinkedHashMap<>();
        rate.ifPresent(perSecond -> plain.put(RATE.name(), RATE.type().spell(perSecond)));
        concurrency.ifPresent(clients -> plain.put(CONCURRENCY.name(), clients));
        plain.putAll(source.toPlain());
        return plain;
    }
}
