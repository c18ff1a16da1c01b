package aicsim.result;

import aicsim.core.Picos;

/** A stretch of a run whose traffic is wanted as a {@link Timeline} of at most {@code maxBins}, an even number. */
public record Window(long fromPicos, long toPicos, int maxBins) {
    public static Window wholeRun(int maxBins) {
        return new Window(0, Picos.HORIZON - 1, maxBins);
    }
}
