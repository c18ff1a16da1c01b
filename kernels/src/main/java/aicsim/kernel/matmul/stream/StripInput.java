package aicsim.kernel.matmul.stream;

import aicsim.core.pipe.Code;
import aicsim.hardware.aicore.CubeCore;
import aicsim.hardware.aicore.PipeKind;
import aicsim.hardware.memory.TensorView;
import aicsim.kernel.emit.Box;
import aicsim.kernel.emit.Slots;
import aicsim.kernel.matmul.spec.Footprint;
import aicsim.kernel.matmul.spec.Side;
import aicsim.kernel.matmul.spec.Tiling;
import aicsim.kernel.matmul.work.Job;
import aicsim.kernel.matmul.work.Strips;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An operand of single-core split-K. A strip is loaded for the first job that needs it, and freed by the last. */
record StripInput(InputTensor operand, Strips strips, Footprint footprint) implements InputPath {
    @Override
    public Feed open(CoreSetup setup) {
        return new StripFeed(setup);
    }

    @Override
    public double instructions(Job job) {
        return L0Copies.steps(job, footprint) + 1.0 / strips.uses(operand.side());
    }

    private final class StripFeed implements Feed {
        private final Side side = operand.side();
        private final CubeCore cube;
        private final TensorView view;
        private final Slots l1;
        private final L0Copies copies;

        /** The strip that is to be loaded for the job, until MTE1 has waited for it. */
        private @Nullable Box wanted;

        private boolean opens;
        private boolean frees;
        private int lastK;

        StripFeed(CoreSetup setup) {
            int slots = side == Side.A ? Tiling.TILES_PER_BAND : setup.tiling.l1Buffers();
            this.cube = setup.cube;
            this.view = setup.launch.view(operand.use());
            this.l1 = Slots.within(cube, "L1 " + side, slots, PipeKind.MTE2, PipeKind.MTE1);
            this.copies = new L0Copies(cube, List.of(operand), footprint);
        }

        @Override
        public void begin(Job job) {
            wanted = strips.isFirstUse(job, side) ? operand.box(job, job.kFrom(), job.kTo()) : null;
            opens = side == Side.A;
            frees = strips.isLastUse(job, side);
            lastK = job.kTo();
            copies.begin(job);
        }

        @Override
        public void fill(Code out, int k) {
            if (wanted != null) {
                l1.fill(out, cube.load(operand.loadName(), wanted.in(view)));
            }
        }

        @Override
        public void await(Code out) {
            if (wanted != null) {
                l1.consume(out);
                wanted = null;
            }
        }

        @Override
        public void copy(Code out, int end) {
            copies.emit(out, end == lastK, opens);
            opens = false;
            if (frees && end == lastK) {
                l1.release(out);
            }
        }
    }
}
