package aicsim.kernel.matmul.stream;

import aicsim.core.pipe.Code;
import aicsim.hardware.Ints;
import aicsim.hardware.aicore.PipeKind;
import aicsim.kernel.emit.Box;
import aicsim.kernel.emit.Slots;
import aicsim.kernel.matmul.spec.Footprint;
import aicsim.kernel.matmul.spec.MatmulShape;
import aicsim.kernel.matmul.spec.Side;
import aicsim.kernel.matmul.spec.Tiling;
import aicsim.kernel.matmul.work.Job;
import java.util.List;

/**
 * An operand of which L1 holds all K, for as long as the core's jobs find what they need there: whole matrices, of one
 * batch or several, or else one tile's rows or columns.
 *
 * @param operands the operand, and its scales if it has any
 * @param opens whether a job's first copy here opens the span of its tile
 */
record ResidentInput(List<InputTensor> operands, boolean opens, Footprint footprint) implements InputPath {
    @Override
    public Feed open(CoreSetup setup) {
        return new ResidentFeed(setup);
    }

    /** An operand that all batches share is loaded only a few times on each core, so those loads are left out. */
    @Override
    public double instructions(Job job) {
        MatmulShape shape = footprint.shape();
        Tiling tiling = footprint.tiling();
        double tiles = (double) Ints.ceilDiv(shape.m(), tiling.baseM()) * Ints.ceilDiv(shape.n(), tiling.baseN());
        double loads = operands.get(0).planes() == 1 ? 0 : job.batches() / (tiles * tiling.l1Batch());
        return operands.size() * (L0Copies.steps(job, footprint) + loads);
    }

    private final class ResidentFeed implements Feed {
        private final CoreSetup setup;
        private final Side side = operands.get(0).side();
        private final int planes = operands.get(0).planes();
        private final int batches = footprint.tiling().l1Batch();
        private final boolean whole = footprint.keepsWhole(side);
        private final L0Copies copies;
        private final Slots l1;

        /** What L1 holds: from this plane on, and these rows of A or columns of B. */
        private int plane = -1;

        private int first;
        private int extent;

        private boolean holding;
        private boolean pending;
        private boolean firstStep;
        private int lastK;

        ResidentFeed(CoreSetup setup) {
            this.setup = setup;
            int slots = setup.tiling.fullLoad().isPresent() ? 1 : setup.tiling.l1Buffers();
            this.l1 = Slots.within(setup.cube, "L1 " + side, slots, PipeKind.MTE2, PipeKind.MTE1);
            this.copies = new L0Copies(setup.cube, operands, footprint);
        }

        @Override
        public void begin(Job job) {
            int needed = planes == 1 ? 0 : Ints.down(job.tile().batch(), batches);
            boolean covered = first <= job.first(side) && job.first(side) + job.extent(side) <= first + extent;
            pending = needed != plane || !covered;
            if (pending) {
                plane = needed;
                first = whole ? 0 : job.first(side);
                extent = whole ? footprint.shape().extent(side) : job.extent(side);
            }
            firstStep = true;
            lastK = job.kTo();
            copies.begin(job);
        }

        @Override
        public void fill(Code out, int k) {
            if (!pending) {
                return;
            }
            if (holding) {
                l1.release(out);
            }
            holding = true;
            l1.acquire(out);
            for (InputTensor operand : operands) {
                Box box = operand.box(plane, first, extent, 0, lastK);
                operand.load(
                        out,
                        setup.cube,
                        setup.launch.view(operand.use()),
                        box,
                        Math.min(batches, planes - plane),
                        false);
            }
            l1.publish(out);
        }

        @Override
        public void await(Code out) {
            if (pending) {
                l1.consume(out);
                pending = false;
            }
        }

        @Override
        public void copy(Code out, int end) {
            copies.emit(out, end == lastK, opens && firstStep);
            firstStep = false;
        }
    }
}
