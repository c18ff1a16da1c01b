package aicsim.cli.report;

import aicsim.hardware.aicore.PipeKind;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;

/**
 * One pipe's busy and waiting time over a whole run, in a fixed number of bins. A bin's length is a power of two of
 * picoseconds; when the run outgrows the bins, they are merged in pairs.
 */
final class PipeBins {
    /** The state of a busy pipe. That of a waiting pipe is the number of the pipe that it waits for. */
    static final int BUSY = PipeKind.ALL.size();

    private static final int STATES = BUSY + 1;

    private final int bins;
    private final long[] picos;
    private long binPicos = 1;

    /** The number of bins is even. */
    PipeBins(int bins) {
        this.bins = bins;
        this.picos = new long[bins * STATES];
    }

    /** The length of a bin when so many cover a run. */
    static long binPicos(int bins, long runPicos) {
        long length = 1;
        while (length * bins < runPicos) {
            length *= 2;
        }
        return length;
    }

    void add(int state, long start, long end) {
        cover(end);
        for (long from = start; from < end; ) {
            int bin = (int) (from >> Long.numberOfTrailingZeros(binPicos));
            long to = Math.min(end, (bin + 1) * binPicos);
            picos[bin * STATES + state] += to - from;
            from = to;
        }
    }

    /** Three numbers for each bin of the run: percent busy, percent waiting, and the pipe most waited for. */
    IntList shares(long runPicos) {
        cover(runPicos);
        IntList shares = new IntArrayList();
        for (int bin = 0; bin * binPicos < runPicos; bin++) {
            int first = bin * STATES;
            long waiting = 0;
            int cause = 0;
            for (int pipe = 0; pipe < BUSY; pipe++) {
                waiting += picos[first + pipe];
                cause = picos[first + pipe] > picos[first + cause] ? pipe : cause;
            }
            double length = (double) Math.min(binPicos, runPicos - bin * binPicos);
            shares.add((int) Math.rint(100 * (double) picos[first + BUSY] / length));
            shares.add((int) Math.rint(100 * (double) waiting / length));
            shares.add(cause);
        }
        return shares;
    }

    private void cover(long end) {
        for (; binPicos * bins < end; binPicos *= 2) {
            for (int bin = 0; bin < bins / 2; bin++) {
                for (int state = 0; state < STATES; state++) {
                    int pair = 2 * bin * STATES + state;
                    picos[bin * STATES + state] = picos[pair] + picos[pair + STATES];
                }
            }
            Arrays.fill(picos, picos.length / 2, picos.length, 0);
        }
    }
}
