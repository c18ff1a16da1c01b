package aicsim.kernel.matmul.work;

import aicsim.hardware.Ints;
import aicsim.kernel.matmul.order.BlockOrder;
import aicsim.kernel.matmul.order.GridOrder;
import aicsim.kernel.matmul.order.TileGrid;
import aicsim.kernel.matmul.spec.MatmulShape;
import aicsim.kernel.matmul.spec.Strategy;
import aicsim.kernel.matmul.spec.Tiling;
import java.util.Iterator;

/**
 * A matmul's work, dealt to its cores.
 *
 * @param cores how many of the cores take part
 */
public record Schedule(WorkList work, int cores) {
    public static Schedule of(MatmulShape shape, Tiling tiling, int availableCores) {
        WorkList work = tiles(shape, tiling);
        if (tiling.splitK() > 1) {
            long split = tilesToSplit(work, tiling, availableCores);
            work = new KSplit(work, split, tiling.splitK(), partLength(shape, tiling.splitK()), availableCores);
        } else if (tiling.tailSplit()) {
            work = splitTail(work, shape, tiling, availableCores);
        }
        // Every vector core helps to rewrite an operand, even if its cube core has nothing to do.
        return new Schedule(
                work, tiling.nd2nz().isEmpty() ? (int) Math.min(availableCores, work.shares()) : availableCores);
    }

    /** The most parts of K that give no core two of the tiles which the strategy splits. */
    public static int partsThatFill(MatmulShape shape, Tiling tiling, int cores) {
        long parts = cores / tilesToSplit(tiles(shape, tiling), tiling, cores);
        return (int) Math.max(1, Math.min(Tiling.MAX_K_PARTS, parts));
    }

    /** The length of each part of K but the last. Parts begin at whole bytes, and at whole pairs of MX scales. */
    public static int partLength(MatmulShape shape, int parts) {
        int unit = shape.typeB().isMicroscaled()
                ? MatmulShape.SCALE_PAIR_K
                : Math.max(1, Byte.SIZE / shape.typeB().bits());
        return Ints.up(Ints.ceilDiv(shape.k(), parts), unit);
    }

    /** How many of so many parts are not empty. */
    public static int filledParts(MatmulShape shape, int parts) {
        return Ints.ceilDiv(shape.k(), partLength(shape, parts));
    }

    public Iterator<Job> jobsOf(int core) {
        return work.jobsOf(core, cores);
    }

    /** How many parts of K the cores compute for each other. */
    public long partials() {
        return work instanceof KSplit split ? split.partials() : 0;
    }

    public boolean cutsTail() {
        return work instanceof TailSplit;
    }

    private static WorkList tiles(MatmulShape shape, Tiling tiling) {
        if (shape.isGrouped()) {
            return new ExpertTiles(shape, tiling, (GridOrder) tiling.order());
        }
        TileGrid grid = new TileGrid(shape.batch(), shape.m(), shape.n(), tiling.baseM(), tiling.baseN());
        if (tiling.holdsStrips()) {
            return new Strips(grid, (BlockOrder) tiling.order(), shape.k(), tiling.l1Ka());
        }
        return tiling.strategy().stacksBatches()
                ? new BatchGroups(grid, (GridOrder) tiling.order(), shape.k(), tiling.l1Batch(), tiling.l0Batch())
                : new Tiles(grid, tiling.order(), shape.k());
    }

    private static long tilesToSplit(WorkList tiles, Tiling tiling, int cores) {
        return tiling.strategy() == Strategy.STREAM_K ? tiles.lastRound(cores) : tiles.shares();
    }

    /** Of a grouped matmul only the last expert is cut, and only if half of the cores would idle. */
    private static WorkList splitTail(WorkList tiles, MatmulShape shape, Tiling tiling, int cores) {
        int round = tiles.lastRound(cores);
        if (tiles instanceof ExpertTiles experts) {
            int tail = (int) Math.min(round, experts.tilesOfLast());
            return 2 * round > cores ? tiles : TailSplit.of(tiles, tail, cores - round + tail, shape, tiling);
        }
        return tiles.shares() > cores ? TailSplit.of(tiles, round, cores, shape, tiling) : tiles;
    }
}
