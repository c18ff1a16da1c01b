package aicsim.kernel.matmul.stream;

import aicsim.core.pipe.Code;
import aicsim.core.pipe.Instruction;
import aicsim.core.pipe.Program;
import aicsim.hardware.aicore.CubeCore;
import aicsim.hardware.chip.Constant;
import aicsim.hardware.chip.DataType;
import aicsim.kernel.emit.CubePipeline;
import aicsim.kernel.matmul.order.Tile;
import aicsim.kernel.matmul.spec.Strategy;
import aicsim.kernel.matmul.spec.Tiling;
import aicsim.kernel.matmul.work.Job;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One cube core's stream, an L0 step at a time. The feeds fill L1 and copy a step into an L0 slot, Cube accumulates, and
 * Fixpipe drains the finished tile into the sink. Slots rotate across the boundaries of jobs.
 */
final class MainLoop implements Program {
    private final CubeCore cube;
    private final CubePipeline pipeline;
    private final DataType type;
    private final Tiling tiling;
    private final Iterator<Job> jobs;
    private final InputPath.Feed[] feeds;
    private final OutputPath.Sink sink;
    private final @Nullable Instruction addresses;

    private Job job;
    private Instruction wholeMmad;
    private int k;

    /** There must be a job. */
    MainLoop(CoreSetup setup, DataType type, Iterator<Job> jobs, List<InputPath.Feed> feeds, OutputPath.Sink sink) {
        this.cube = setup.cube;
        this.pipeline = setup.pipeline;
        this.type = type;
        this.tiling = setup.tiling;
        this.jobs = jobs;
        this.feeds = feeds.toArray(InputPath.Feed[]::new);
        this.sink = sink;
        double tileCycles = setup.launch.chip().get(Constant.MATMUL_TILE_CYCLES);
        this.addresses = tileCycles > 0 ? cube.scalar("tile addresses", tileCycles) : null;
        begin(jobs.next());
    }

    static int mmadsPerStep(Job job, Tiling tiling) {
        return tiling.strategy() == Strategy.MERGE_BATCH ? 1 : job.batches();
    }

    @Override
    public boolean emit(Code out) {
        if (k == job.kFrom() && addresses != null) {
            out.add(addresses);
        }
        int end = Math.min(job.kTo(), k + tiling.baseK());
        feed(out, end);
        Instruction mmad = end - k == tiling.baseK() ? wholeMmad : mmad(job, end - k);
        pipeline.multiply(out, mmad, mmadsPerStep(job, tiling), end == job.kTo());
        k = end;
        if (k < job.kTo()) {
            return true;
        }
        sink.drain(out, job);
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
        for (InputPath.Feed feed : feeds) {
            feed.begin(next);
        }
    }

    private void feed(Code out, int end) {
        for (InputPath.Feed feed : feeds) {
            feed.fill(out, k);
        }
        for (InputPath.Feed feed : feeds) {
            feed.await(out);
        }
        pipeline.beginStep(out);
        for (InputPath.Feed feed : feeds) {
            feed.copy(out, end);
        }
    }

    private Instruction mmad(Job of, int depth) {
        Tile tile = of.tile();
        return tiling.strategy() == Strategy.MERGE_BATCH
                ? cube.mergedMmad(of.batches(), tile.rows(), tile.columns(), depth, type)
                : cube.mmad(tile.rows(), tile.columns(), depth, type);
    }
}
