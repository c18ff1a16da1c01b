package aicsim.cli.report;

import java.util.Random;
import java.util.function.Predicate;

/** Accepts so many of a known number of items, each with the same chance, and the same ones on every run. */
final class RandomSubset<T> implements Predicate<T> {
    private final Random random = new Random(1);
    private long toCome;
    private long wanted;

    RandomSubset(long items, int wanted) {
        this.toCome = items;
        this.wanted = wanted;
    }

    /** Knuth's selection sampling. It must be asked once for each item. */
    @Override
    public boolean test(T item) {
        boolean isTaken = random.nextDouble() * (double) toCome-- < (double) wanted;
        wanted -= isTaken ? 1 : 0;
        return isTaken;
    }
}
