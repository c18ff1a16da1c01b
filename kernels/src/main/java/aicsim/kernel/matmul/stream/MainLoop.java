package aicsim.kernel.matmul.stream;

import static aicsim.hardware.aicore.PipeKind.CUBE;
import static aicsim.hardware.aicore.PipeKind.FIXPIPE;
import static aicsim.hardware.aicore.PipeKind.MTE1;

import aicsim.core.pipe.Code;
import aicsim.core.pipe.Flag;
import aicsim.core.pipe.Instruction;
import aicsim.core.pipe.Program;
import aicsim.hardware.aicore.CubeCore;
import aicsim.hardware.aicore.Slots;
import aicsim.hardware.chip.DataType;
import aicsim.kernel.matmul.order.Tile;
import aicsim.kernel.matmul.spec.Strategy;
import aicsim.kernel.matmul.spec.Tiling;
import aicsim.kernel.matmul.work.Job;
import java.util.Iterator;
import java.util.List;

/**
 * One cube core's stream, an L0 step at a time. The feeds fill L1 and copy a step into an L0 slot, Cube accumulates, and
 * Fixpipe drains the finished tile into the sink. Slots rotate across the boundaries of jobs.
 */
final class MainLoop implements Program {
    private final CubeCore cube;
    private final DataType type;
    private final Tiling tiling;
    private final Iterator<Job> jobs;
    private final Input.Feed[] feeds;
    private final Output.Sink sink;
    private final Slots l0;
    private final Slots l0c;
    private final Flag lastMmadStarts;

    private Job job;
    private Instruction wholeMmad;
    private int k;

    /** There must be a job. */
    MainLoop(
            CubeCore cube, DataType type, Tiling tiling, Iterator<Job> jobs, List<Input.Feed> feeds, Output.Sink sink) {
        this.cube = cube;
        this.type = type;
        this.tiling = tiling;
        this.jobs = jobs;
        this.feeds = feeds.toArray(Input.Feed[]::new);
        this.sink = sink;
        this.l0 = new Slots(cube, "L0", tiling.l0Buffers(), MTE1, CUBE);
        this.l0c = new Slots(cube, "L0C", tiling.l0cBuffers(), CUBE, FIXPIPE);
        this.lastMmadStarts = cube.flag("unit flag", CUBE, FIXPIPE);
        begin(jobs.next());
    }

    static int mmadsPerStep(Job job, Tiling tiling) {
        return tiling.strategy() == Strategy.MERGE_BATCH ? 1 : job.batches();
    }

    @Override
    public boolean emit(Code out) {
        int end = Math.min(job.kTo(), k + tiling.baseK());
        feed(out, end);
        multiply(out, end - k == tiling.baseK() ? wholeMmad : mmad(job, end - k), k == job.kFrom(), end == job.kTo());
        k = end;
        if (k < job.kTo()) {
            return true;
        }
        drain(out);
        if (!jobs.hasNext()) {
            return false;
        }
        begin(jobs.next());
        return true;
    }

    private void begin(Job next) {
        job = next;
        k = next.kFrom();
        wholeMmad = mmad(next, tiling.baseK());
        for (Input.Feed feed : feeds) {
            feed.begin(next);
        }
    }

    private void feed(Code out, int end) {
        for (Input.Feed feed : feeds) {
            feed.fill(out, k);
        }
        for (Input.Feed feed : feeds) {
            feed.await(out);
        }
        l0.acquire(out);
        for (Input.Feed feed : feeds) {
            feed.copy(out, end);
        }
        l0.publish(out);
    }

    /**
     * Under the unit flag two instructions trail each other through L0C in 512-byte pieces: the second may start with
     * the first, and cannot end before it. So its wait for the slot comes after it, not before.
     */
    private void multiply(Code out, Instruction mmad, boolean firstStep, boolean lastStep) {
        boolean trails = tiling.unitFlag();
        l0.consume(out);
        if (firstStep && !trails) {
            l0c.acquire(out);
        }
        for (int i = 0, last = mmadsPerStep(job, tiling) - 1; i <= last; i++) {
            if (trails && lastStep && i == last) {
                out.add(lastMmadStarts.set());
            }
            out.add(mmad);
            if (trails && firstStep && i == 0) {
                l0c.acquire(out);
            }
        }
        l0.release(out);
    }

    private void drain(Code out) {
        l0c.publish(out);
        sink.reserve(out, job);
        Instruction drain = sink.drain(job).closing();
        if (tiling.unitFlag()) {
            out.add(lastMmadStarts.await());
            out.add(drain);
            l0c.consume(out);
        } else {
            l0c.consume(out);
            out.add(drain);
        }
        l0c.release(out);
        sink.announce(out, job);
    }

    private Instruction mmad(Job of, int depth) {
        Tile tile = of.tile();
        return tiling.strategy() == Strategy.MERGE_BATCH
                ? cube.mergedMmad(of.batches(), tile.rows(), tile.columns(), depth, type)
                : cube.mmad(tile.rows(), tile.columns(), depth, type);
    }
}
