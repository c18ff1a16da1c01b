package aicsim.kernel.matmul.work;

import aicsim.hardware.Ints;
import aicsim.hardware.chip.Family;
import aicsim.kernel.matmul.order.GridOrder;
import aicsim.kernel.matmul.order.Tile;
import aicsim.kernel.matmul.order.TileGrid;
import aicsim.kernel.matmul.spec.MatmulShape;
import aicsim.kernel.matmul.spec.Strategy;
import aicsim.kernel.matmul.spec.Tiling;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** The tiles of each expert in turn. Empty experts have none, and each starts on the core after the last one's last. */
final class ExpertTiles implements WorkList {
    private record Expert(int number, int firstRow, TileGrid grid) {}

    private final List<Expert> experts = new ArrayList<>();
    private final GridOrder order;
    private final int k;

    /** The number of each expert's first tile, and then the number of tiles. */
    private final long[] firstTiles;

    ExpertTiles(MatmulShape shape, Tiling tiling, GridOrder order) {
        this.order = order;
        this.k = shape.k();
        LongArrayList firsts = LongArrayList.of(0);
        int firstRow = 0;
        for (int number = 0; number < shape.groups().size(); number++) {
            int rows = shape.groups().getInt(number);
            if (rows > 0) {
                int height = tiling.strategy() == Strategy.GROUPED ? evenHeight(rows, tiling.baseM()) : tiling.baseM();
                TileGrid grid = new TileGrid(1, rows, shape.n(), height, tiling.baseN());
                experts.add(new Expert(number, firstRow, grid));
                firsts.add(firsts.topLong() + grid.tilesPerBatch());
                firstRow += rows;
            }
        }
        this.firstTiles = firsts.toLongArray();
    }

    /** As many rows of tiles as {@code baseM} needs, but of about one height. */
    private static int evenHeight(int rows, int baseM) {
        return Math.min(baseM, Ints.up(Ints.ceilDiv(rows, Ints.ceilDiv(rows, baseM)), Family.CUBE_BLOCK));
    }

    long tilesOfLast() {
        return experts.get(experts.size() - 1).grid().tilesPerBatch();
    }

    @Override
    public long shares() {
        return firstTiles[experts.size()];
    }

    @Override
    public Iterator<Job> share(long index) {
        int found = Arrays.binarySearch(firstTiles, index);
        int place = found >= 0 ? found : -found - 2;
        return List.of(job(experts.get(place), index - firstTiles[place])).iterator();
    }

    @Override
    public double sum(ToDoubleFunction<Job> cost) {
        double sum = 0;
        for (Expert expert : experts) {
            sum += (double) expert.grid().tilesPerBatch() * cost.applyAsDouble(job(expert, 0));
        }
        return sum;
    }

    private Job job(Expert expert, long index) {
        Tile tile = order.tile(expert.grid(), expert.number(), index);
        return Job.of(
                new Tile(tile.batch(), expert.firstRow() + tile.row(), tile.column(), tile.rows(), tile.columns()), k);
    }
}
