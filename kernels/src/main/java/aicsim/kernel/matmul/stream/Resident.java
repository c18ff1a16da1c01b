package aicsim.kernel.matmul.stream;

import aicsim.core.pipe.Code;
import aicsim.core.pipe.Instruction;
import aicsim.hardware.Ints;
import aicsim.hardware.aicore.PipeKind;
import aicsim.hardware.aicore.Slots;
import aicsim.kernel.matmul.spec.Footprint;
import aicsim.kernel.matmul.spec.MatmulShape;
import aicsim.kernel.matmul.spec.Side;
import aicsim.kernel.matmul.spec.Tiling;
import aicsim.kernel.matmul.work.Job;
import java.util.Arrays;
import java.util.List;

/**
 * An operand of which L1 holds all K, for as long as the core's jobs find what they need there: whole matrices, of one
 * batch or several, or else one tile's rows or columns.
 *
 * @param operands the operand, and its scales if it has any
 * @param opens whether a job's first copy here opens the span of its tile
 */
record Resident(List<InputTensor> operands, boolean opens, Footprint footprint) implements Input {
    @Override
    public Feed open(CoreSetup site) {
        return new Holder(site);
    }

    /** Loads count where every share has its own; a few for each core do not. */
    @Override
    public double instructions(Job job) {
        MatmulShape shape = footprint.shape();
        Tiling tiling = footprint.tiling();
        double tiles = (double) Ints.ceilDiv(shape.m(), tiling.baseM()) * Ints.ceilDiv(shape.n(), tiling.baseN());
        double loads = operands.get(0).planes() == 1 ? 0 : job.batches() / (tiles * tiling.l1Batch());
        return operands.size() * (StepCopy.steps(job, footprint) + loads);
    }

    private final class Holder implements Feed {
        private final CoreSetup site;
        private final Side side = operands.get(0).side();
        private final int planes = operands.get(0).planes();
        private final int batches = footprint.tiling().l1Batch();
        private final boolean whole = footprint.keepsWhole(side);
        private final StepCopy[] copies = new StepCopy[operands.size()];
        private final Slots l1;

        /** What L1 holds: from this plane on, and these rows of A or columns of B. */
        private int plane = -1;

        private int first;
        private int extent;

        private boolean holding;
        private boolean pending;
        private boolean firstStep;
        private int lastK;

        Holder(CoreSetup site) {
            this.site = site;
            int slots = footprint.tiling().fullLoad().isPresent()
                    ? 1
                    : footprint.tiling().l1Buffers();
            this.l1 = new Slots(site.cube, "L1 " + side, slots, PipeKind.MTE2, PipeKind.MTE1);
            Arrays.setAll(copies, i -> new StepCopy(site.cube, operands.get(i), footprint));
        }

        @Override
        public void begin(Job job) {
            int needed = planes == 1 ? 0 : Ints.down(job.tile().batch(), batches);
            pending = needed != plane || job.first(side) < first || job.first(side) + job.extent(side) > first + extent;
            if (pending) {
                plane = needed;
                first = whole ? 0 : job.first(side);
                extent = whole ? footprint.shape().extent(side) : job.extent(side);
            }
            firstStep = true;
            lastK = job.kTo();
            for (StepCopy copy : copies) {
                copy.begin(job);
            }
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
                        out, site.cube, site.launch.view(operand.use()), box, Math.min(batches, planes - plane), false);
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
            for (StepCopy copy : copies) {
                Instruction instruction = copy.of(end == lastK);
                out.add(opens && firstStep ? instruction.opening() : instruction);
                firstStep = false;
            }
        }
    }
}
