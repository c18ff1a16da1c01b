package aicsim.kernel.matmul.stream;

import static java.util.Objects.requireNonNull;

import aicsim.core.pipe.Code;
import aicsim.hardware.aicore.CubeCore;
import aicsim.kernel.emit.Slots;
import aicsim.kernel.matmul.spec.Footprint;
import aicsim.kernel.matmul.work.Job;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A feed that passes K through L1 slots a chunk at a time. */
final class ChunkFeed implements InputPath.Feed {
    /** Emits the cube core's part in filling the next slot with a stretch of K. */
    interface Filler {
        void fill(Code out, Job job, int kFrom, int kTo);
    }

    private final Slots l1;
    private final Filler filler;
    private final L0Copies copies;
    private final int chunkK;
    private @Nullable Job job;
    private int lastK;
    private int filledTo;
    private boolean pending;

    ChunkFeed(CubeCore cube, List<InputTensor> operands, int chunkK, Footprint footprint, Slots l1, Filler filler) {
        this.l1 = l1;
        this.filler = filler;
        this.chunkK = chunkK;
        this.copies = new L0Copies(cube, operands, footprint);
    }

    @Override
    public void begin(Job next) {
        job = next;
        lastK = next.kTo();
        filledTo = next.kFrom();
        copies.begin(next);
    }

    @Override
    public void fill(Code out, int k) {
        pending = k == filledTo;
        if (pending) {
            filledTo = Math.min(lastK, k + chunkK);
            filler.fill(out, requireNonNull(job), k, filledTo);
        }
    }

    @Override
    public void await(Code out) {
        if (pending) {
            l1.consume(out);
        }
    }

    /** A chunk's last copy frees its slot, without waiting for Cube. */
    @Override
    public void copy(Code out, int end) {
        copies.emit(out, end == lastK, false);
        if (end == filledTo) {
            l1.release(out);
        }
    }
}
