package aicsim.scenario;

import aicsim.core.Picos;
import aicsim.input.Names;
import it.unimi.dsi.fastutil.longs.LongArrayFIFOQueue;
import it.unimi.dsi.fastutil.longs.LongList;
import java.math.BigDecimal;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.LongUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** When a stream's requests arrive, in picoseconds from the stream's start. */
public sealed interface Arrivals {
    int count();

    /**
     * A source of arrival times, in order. It is asked for the next when the stream has served the last, and is told
     * when that was; so no queue of requests is ever held, however far the stream falls behind.
     */
    LongUnaryOperator open(Random random);

    /** The mean time between arrivals; 0 where they wait for the stream, which then cannot be overloaded. */
    double meanGapPicos();

    /** One every period, the first at once. */
    record Fixed(double meanGapPicos, int count) implements Arrivals {
        @Override
        public LongUnaryOperator open(Random random) {
            long[] arrived = {0};
            return served -> Picos.roundUp((double) arrived[0]++ * meanGapPicos);
        }
    }

    /** After exponentially distributed gaps. */
    record Poisson(double meanGapPicos, int count) implements Arrivals {
        @Override
        public LongUnaryOperator open(Random random) {
            long[] last = {0};
            return served -> last[0] += Picos.roundUp(-meanGapPicos * StrictMath.log(1 - random.nextDouble()));
        }
    }

    /** Each client sends a request at once, and its next a think time after the answer. */
    record ClosedLoop(int clients, long thinkPicos, int count) implements Arrivals {
        @Override
        public LongUnaryOperator open(Random random) {
            LongArrayFIFOQueue sent = new LongArrayFIFOQueue(clients);
            return served -> {
                if (sent.isEmpty()) {
                    IntStream.range(0, clients).forEach(client -> sent.enqueue(0));
                } else {
                    sent.dequeueLong();
                    sent.enqueue(served + thinkPicos);
                }
                return sent.firstLong();
            };
        }

        @Override
        public double meanGapPicos() {
            return 0;
        }
    }

    /** At recorded times, which do not decrease. */
    record Recorded(LongList picos) implements Arrivals {
        @Override
        public int count() {
            return picos.size();
        }

        /** As a scenario writes them, without the file that they may have come from. */
        Map<String, Object> toPlain() {
            String micros = picos.longStream()
                    .mapToObj(time ->
                            BigDecimal.valueOf(time, 6).stripTrailingZeros().toPlainString())
                    .collect(Collectors.joining(" "));
            return new TreeMap<>(Map.of(
                    ArrivalKeys.PROCESS.name(),
                    Names.of(ArrivalKeys.Kind.REPLAY),
                    ArrivalKeys.TIMES_US.name(),
                    micros));
        }

        @Override
        public LongUnaryOperator open(Random random) {
            int[] arrived = {0};
            return served -> picos.getLong(arrived[0]++);
        }

        @Override
        public double meanGapPicos() {
            return (double) (picos.getLong(count() - 1) - picos.getLong(0)) / Math.max(1, count() - 1);
        }
    }
}
