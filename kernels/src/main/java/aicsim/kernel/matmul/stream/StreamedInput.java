package aicsim.kernel.matmul.stream;

import aicsim.hardware.Ints;
import aicsim.hardware.aicore.PipeKind;
import aicsim.hardware.memory.TensorView;
import aicsim.kernel.emit.Box;
import aicsim.kernel.emit.Slots;
import aicsim.kernel.matmul.spec.Footprint;
import aicsim.kernel.matmul.work.Job;
import java.util.Arrays;
import java.util.List;

/**
 * Operands that MTE2 loads a chunk at a time into L1 slots which they share, with one pair of flags.
 *
 * @param opens whether a job's first load here opens the span of its tile
 */
record StreamedInput(String name, List<InputTensor> operands, int chunkK, boolean opens, Footprint footprint)
        implements InputPath {
    @Override
    public Feed open(CoreSetup setup) {
        Slots l1 = Slots.within(setup.cube, name, footprint.tiling().l1Buffers(), PipeKind.MTE2, PipeKind.MTE1);
        TensorView[] views = new TensorView[operands.size()];
        Arrays.setAll(views, i -> setup.launch.view(operands.get(i).use()));
        return new ChunkFeed(setup.cube, operands, chunkK, footprint, l1, (out, job, kFrom, kTo) -> {
            l1.acquire(out);
            for (int i = 0; i < views.length; i++) {
                InputTensor operand = operands.get(i);
                boolean first = opens && i == 0 && kFrom == job.kFrom();
                operand.load(out, setup.cube, views[i], operand.box(job, kFrom, kTo), job.batches(), first);
            }
            l1.publish(out);
        });
    }

    @Override
    public double instructions(Job job) {
        double sum = 0;
        for (InputTensor operand : operands) {
            Box chunk = operand.box(job, job.kFrom(), Math.min(job.kTo(), job.kFrom() + chunkK));
            sum += (double) Ints.ceilDiv(job.depth(), chunkK) * operand.transfers(chunk, job.batches())
                    + L0Copies.steps(job, footprint);
        }
        return sum;
    }
}
