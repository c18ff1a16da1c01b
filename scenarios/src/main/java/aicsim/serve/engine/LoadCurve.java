package aicsim.serve.engine;

import aicsim.core.Picos;
import aicsim.result.ServeResult;
import java.util.ArrayList;
import java.util.List;

/** The engine's state over time, in a bounded number of bins that double in width when they run out. */
final class LoadCurve {
    private static final int BINS = 512;
    private static final int FIGURES = 3;

    private final double[][] sums = new double[BINS][FIGURES];
    private final double[] state = new double[FIGURES];
    private long binPicos = Picos.PER_MICRO;
    private long since;
    private double peakKvUse;

    /** From now on. */
    void set(long now, int running, int waiting, double kvUse) {
        while (now > BINS * binPicos) {
            widen();
        }
        while (since < now) {
            int bin = (int) (since / binPicos);
            long until = Math.min(now, (bin + 1) * binPicos);
            for (int figure = 0; figure < FIGURES; figure++) {
                sums[bin][figure] += state[figure] * (double) (until - since);
            }
            since = until;
        }
        state[0] = running;
        state[1] = waiting;
        state[2] = kvUse;
        peakKvUse = Math.max(peakKvUse, kvUse);
    }

    double peakKvUse() {
        return peakKvUse;
    }

    private void widen() {
        for (int bin = 0; bin < BINS; bin++) {
            for (int figure = 0; figure < FIGURES; figure++) {
                sums[bin][figure] = bin < BINS / 2 ? sums[2 * bin][figure] + sums[2 * bin + 1][figure] : 0;
            }
        }
        binPicos *= 2;
    }

    List<ServeResult.LoadBin> bins() {
        List<ServeResult.LoadBin> bins = new ArrayList<>();
        for (long start = 0; start < since; start += binPicos) {
            double[] sum = sums[bins.size()];
            double picos = (double) Math.min(binPicos, since - start);
            bins.add(new ServeResult.LoadBin(
                    Picos.toMicros((double) start), sum[0] / picos, sum[1] / picos, sum[2] / picos));
        }
        return bins;
    }
}
