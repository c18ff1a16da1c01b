package aicsim.profile;

import aicsim.hardware.chip.DataType;
import aicsim.hardware.chip.Family;
import aicsim.kernel.EvenGroups;
import aicsim.kernel.VectorFunction;
import java.util.List;
import java.util.Optional;

/** Finds how many rows of an experts' buffer are in use. The buffer is often sized for the worst routing. */
record ExpertRows(long buffer, TaskKernel.Builder kernel, Cells cells, Evidence evidence) {
    /** Times are rounded, and clocks drift. */
    private static final double SLACK = 1.05;

    /** The rows of each expert, whose weights have so many elements of the {@code stored} type. */
    List<Integer> groups(int experts, double weights, DataType onCube, DataType stored) {
        WorkBounds bounds = new WorkBounds(cells, evidence.chip());
        double mostRows = bounds.macs(onCube) / weights;
        boolean isTooFast = (double) buffer > SLACK * mostRows;
        Optional<Long> sent =
                evidence.dispatchInto(buffer).map(dispatch -> dispatch.buffer().used());
        Optional<Long> known = given();
        if (known.isEmpty() && !(isTooFast && bounds.has(Column.CUBE))) {
            known = sent.filter(rows -> (double) rows <= SLACK * mostRows);
            known.ifPresent(rows -> kernel.guess(
                    "the buffer is padded; as many rows are taken to be in use as the dispatch before it sent"));
        }
        long rows = known.orElse(buffer);
        long busy = Math.min(experts, rows);
        if (known.isEmpty() && isTooFast) {
            // Cube pads the rows of each expert to a block, and each expert's weights come from HBM.
            long blocks = WorkBounds.coarsely(SLACK * mostRows / Family.CUBE_BLOCK);
            double loaded = bounds.hbmBytes(Column.MTE2) / (weights * stored.bits() / Byte.SIZE);
            rows = Math.min(buffer, blocks * Family.CUBE_BLOCK);
            busy = Math.max(1, Math.min(Math.min(busy, blocks), Math.round(loaded)));
            kernel.infer("its time is below Cube's floor for all " + buffer + " rows, so the buffer is padded; the rows"
                    + " in use are inferred from " + (bounds.has(Column.CUBE) ? "Cube's time" : "its duration")
                    + ", unless --expert-rows gives them");
        }
        evidence.multiplied(new Evidence.Buffer(buffer, rows));
        return EvenGroups.of(rows, (int) busy, experts);
    }

    /** The rows of a vector function that skips the unused ones, each of so many elements. */
    long of(VectorFunction function, long n, DataType in, DataType out) {
        Optional<Long> known = given().or(this::earlier);
        if (known.isPresent()) {
            return known.get();
        }
        double cyclesPerRow =
                (double) n * function.cyclesPerElement(evidence.chip().family(), in, out);
        WorkBounds bounds = new WorkBounds(cells, evidence.chip());
        double mostRows = bounds.vectorCycles() / cyclesPerRow;
        if ((double) buffer <= SLACK * mostRows) {
            kernel.guess("all rows of the experts' buffer are taken to be in use");
            return buffer;
        }
        kernel.infer("its time is below Vector's floor for all " + buffer + " rows, so the buffer is padded; the rows"
                + " in use are inferred from " + (bounds.has(Column.VECTOR) ? "Vector's time" : "its duration")
                + ", unless --expert-rows gives them");
        return WorkBounds.coarsely(mostRows);
    }

    private Optional<Long> given() {
        Optional<Long> rows = evidence.givenExpertRows();
        rows.ifPresent(any -> kernel.guess("the rows in use are those of --expert-rows, or all if there are fewer"));
        return rows.map(count -> Math.min(count, buffer));
    }

    private Optional<Long> earlier() {
        Optional<Long> rows = evidence.rowsInUse(buffer);
        rows.ifPresent(
                any -> kernel.guess("as many rows are taken to be in use as in the kernel that filled the buffer"));
        return rows;
    }
}
