package aicsim.kernel.matmul.stream;

import static java.util.Objects.requireNonNull;

import aicsim.core.pipe.Code;
import aicsim.hardware.aicore.CubeCore;
import aicsim.kernel.matmul.spec.Footprint;
import aicsim.kernel.matmul.work.Job;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A feed that passes K through L1 slots a chunk at a time. Subclasses say how a slot gets filled. */
abstract class ChunkFeed implements Input.Feed {
    private final StepCopy[] copies;
    private final int chunkK;
    private @Nullable Job job;
    private int lastK;
    private int filledTo;
    private boolean pending;

    ChunkFeed(CubeCore cube, List<InputTensor> operands, int chunkK, Footprint footprint) {
        this.chunkK = chunkK;
        this.copies = new StepCopy[operands.size()];
        Arrays.setAll(copies, i -> new StepCopy(cube, operands.get(i), footprint));
    }

    abstract void fillSlot(Code out, Job current, int kFrom, int kTo);

    abstract void awaitSlot(Code out);

    abstract void freeSlot(Code out);

    @Override
    public final void begin(Job next) {
        job = next;
        lastK = next.kTo();
        filledTo = next.kFrom();
        for (StepCopy copy : copies) {
            copy.begin(next);
        }
    }

    @Override
    public final void fill(Code out, int k) {
        pending = k == filledTo;
        if (pending) {
            filledTo = Math.min(lastK, k + chunkK);
            fillSlot(out, requireNonNull(job), k, filledTo);
        }
    }

    @Override
    public final void await(Code out) {
        if (pending) {
            awaitSlot(out);
        }
    }

    /** A chunk's last copy frees its slot, without waiting for Cube. */
    @Override
    public final void copy(Code out, int end) {
        for (StepCopy copy : copies) {
            out.add(copy.of(end == lastK));
        }
        if (end == filledTo) {
            freeSlot(out);
        }
    }
}
