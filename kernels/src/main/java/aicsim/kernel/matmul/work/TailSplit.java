package aicsim.kernel.matmul.work;

import aicsim.hardware.Ints;
import aicsim.hardware.chip.Family;
import aicsim.kernel.matmul.order.Tile;
import aicsim.kernel.matmul.order.TileGrid;
import aicsim.kernel.matmul.spec.MatmulShape;
import aicsim.kernel.matmul.spec.Side;
import aicsim.kernel.matmul.spec.Tiling;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** A list whose last {@code tail} tiles are each cut into pieces, so that cores which would idle take a part of them. */
record TailSplit(WorkList tiles, int tail, int rowCuts, int columnCuts) implements WorkList {
    /** An axis that is contiguous in memory is not cut further once it is this short. */
    private static final int SHORTEST_RUN_BYTES = 128;

    /** Cuts rows and columns in turn while there are cores for the pieces; the list as it is if that cuts nothing. */
    static WorkList of(WorkList tiles, int tail, int cores, MatmulShape shape, Tiling tiling) {
        int rowCuts = 1;
        int columnCuts = 1;
        for (int pieces = 0; pieces < rowCuts * columnCuts; ) {
            pieces = rowCuts * columnCuts;
            if (canCut(shape, tiling, Side.A, rowCuts)) {
                if ((rowCuts + 1) * columnCuts * tail > cores) {
                    break;
                }
                rowCuts++;
            }
            if (canCut(shape, tiling, Side.B, columnCuts) && rowCuts * (columnCuts + 1) * tail <= cores) {
                columnCuts++;
            }
        }
        return rowCuts * columnCuts == 1 ? tiles : new TailSplit(tiles, tail, rowCuts, columnCuts);
    }

    private static boolean canCut(MatmulShape shape, Tiling tiling, Side side, int cuts) {
        int piece = Ints.ceilDiv(Math.min(tiling.base(side), shape.extent(side)), cuts);
        return piece > Family.CUBE_BLOCK
                && (shape.isKInner(side) || shape.storedType(side).bytes(piece) > SHORTEST_RUN_BYTES);
    }

    @Override
    public long shares() {
        return whole() + (long) tail * pieces();
    }

    @Override
    public Iterator<Job> share(long index) {
        if (index < whole()) {
            return tiles.share(index);
        }
        int piece = (int) ((index - whole()) % pieces());
        Job job = tiles.share(whole() + (index - whole()) / pieces()).next();
        Tile tile = job.tile();
        TileGrid grid = new TileGrid(
                1, tile.rows(), tile.columns(), side(tile.rows(), rowCuts), side(tile.columns(), columnCuts));
        if (piece % rowCuts >= grid.tileRows() || piece / rowCuts >= grid.tileColumns()) {
            return Collections.emptyIterator();
        }
        return List.of(Job.of(grid.tile(0, piece % rowCuts, piece / rowCuts).within(tile), job.kTo()))
                .iterator();
    }

    @Override
    public double sum(ToDoubleFunction<Job> cost) {
        double sum = tiles.sum(cost) * (double) whole() / (double) tiles.shares();
        for (long index = whole(); index < shares(); index++) {
            Iterator<Job> piece = share(index);
            sum += piece.hasNext() ? cost.applyAsDouble(piece.next()) : 0;
        }
        return sum;
    }

    private static int side(int extent, int cuts) {
        return Ints.up(Ints.ceilDiv(extent, cuts), Family.CUBE_BLOCK);
    }

    private long whole() {
        return tiles.shares() - tail;
    }

    private int pieces() {
        return rowCuts * columnCuts;
    }
}
