package aicsim.profile;

import aicsim.hardware.chip.Chip;
import aicsim.hardware.chip.DataType;
import aicsim.hardware.chip.Figure;
import java.util.Optional;

/** The most work that a row's own times allow on a chip. Where a pipe's time is missing, the duration stands for it. */
record WorkBounds(Cells cells, Chip chip) {
    private static final int SIGNIFICANT_BITS = 5;
    private static final double SECONDS_PER_MICRO = 1e-6;

    /** Rounded down by up to 6%, so that rows whose times differ a little become one kernel. At least 1. */
    static long coarsely(double count) {
        long whole = Math.max(1, (long) count);
        long grain = Math.max(1, Long.highestOneBit(whole) >> (SIGNIFICANT_BITS - 1));
        return whole / grain * grain;
    }

    boolean has(Column pipe) {
        return cells.positive(pipe).isPresent();
    }

    /** Cube's multiply-accumulates, with their padding to blocks. Unbounded for a type that the chip lacks. */
    double macs(DataType type) {
        double perCore = chip.cubeFlops(type) / 2 / chip.cores();
        return perCore == 0 ? Double.POSITIVE_INFINITY : perCore * coreSeconds(Column.CUBE, chip.cores());
    }

    /** Vector's cycles, over all vector cores. */
    double vectorCycles() {
        return chip.get(Figure.FREQUENCY) * coreSeconds(Column.VECTOR, Chip.VECTOR_CORES_PER_CORE * chip.cores());
    }

    /** What HBM delivers while this pipe is busy. */
    double hbmBytes(Column loads) {
        return chip.get(Figure.BW_HBM) * seconds(loads);
    }

    /** What a row can read and write in all, however kind L2 is to it. */
    double bytes() {
        double throughHbm = hbmBytes(Column.DURATION) + (double) chip.bytes(Figure.L2_SIZE);
        return Math.min(throughHbm, 2 * chip.get(Figure.BW_L2) * seconds(Column.DURATION));
    }

    /** A pipe's time is a mean over the blocks. A mixed task's blocks are of one kind, so they say nothing of the other. */
    private double coreSeconds(Column pipe, int cores) {
        Optional<Double> blocks = cells.numberIfReadable(Column.BLOCK_DIM)
                .filter(count -> count >= 1 && has(pipe) && (pipe == Column.CUBE || cells.ranOnVectorCores()));
        return seconds(pipe) * Math.min(cores, blocks.orElse((double) cores));
    }

    private double seconds(Column pipe) {
        double durationUs = cells.positive(Column.DURATION).orElseThrow();
        return SECONDS_PER_MICRO * Math.min(durationUs, cells.positive(pipe).orElse(durationUs));
    }
}
