package aicsim.kernel.attention;

import static java.util.Objects.requireNonNull;

import aicsim.hardware.Ints;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/**
 * The tiles of queries and their tasks, by number. A task is one part of the keys of one tile. Both are worked out when
 * asked for, so this is as small as the list of lengths.
 */
final class Tasks {
    /** One part of a tile's keys. */
    record Task(QueryTile tile, int part, QueryTile.Span keys) {}

    /** Sequences of one length, and where their tiles, tasks, queries and keys begin. */
    private record Run(Sequences sequences, int splits, long tile, long task, long row, long key) {}

    private final AttentionTiling tiling;
    private final AttentionShape shape;
    private final NavigableMap<Long, Run> byTile = new TreeMap<>();
    private final NavigableMap<Long, Run> byTask = new TreeMap<>();
    private final long tiles;
    private final long count;

    Tasks(AttentionTiling tiling) {
        this.tiling = tiling;
        this.shape = tiling.shape();
        long tile = 0;
        long task = 0;
        long row = 0;
        long key = 0;
        int mostKeys = shape.mostKeysSeen();
        for (Sequences equal : shape.batch()) {
            long seen = shape.mask().keysSeen(equal, equal.queries() - 1);
            Run run = new Run(equal, (int) Ints.ceilDiv(tiling.splits() * seen, mostKeys), tile, task, row, key);
            byTile.put(tile, run);
            byTask.put(task, run);
            tile += tiling.tiles(equal);
            task += tiling.tiles(equal) * run.splits();
            row += (long) equal.count() * equal.queries() * shape.group();
            key += (long) equal.count() * equal.keys();
        }
        this.tiles = tile;
        this.count = task;
    }

    long tiles() {
        return tiles;
    }

    long count() {
        return count;
    }

    /** The longer a sequence, the more its keys are split; so all tiles from this one on are split, and no others. */
    long firstSplitTile() {
        return byTile.values().stream()
                .filter(run -> run.splits() > 1)
                .mapToLong(Run::tile)
                .findFirst()
                .orElse(tiles);
    }

    /** Empty if its tile has fewer blocks of keys than splits, and they have gone to other tasks. */
    Optional<Task> task(long number) {
        Run run = floor(byTask, number);
        QueryTile tile = tile(run, run.tile() + (number - run.task()) / run.splits());
        int part = (int) ((number - run.task()) % run.splits());
        return part < tile.parts()
                ? Optional.of(new Task(tile, part, tile.part(part, tiling.blockKv())))
                : Optional.empty();
    }

    QueryTile tile(long number) {
        return tile(floor(byTile, number), number);
    }

    private QueryTile tile(Run run, long number) {
        Sequences equal = run.sequences();
        long height = tiling.matrixRows(equal);
        long tilesPerMatrix = Ints.ceilDiv(height, tiling.blockQ());
        int stacked = tiling.stackedHeads(equal);
        long matrix = (number - run.tile()) / tilesPerMatrix;
        long top = (number - run.tile()) % tilesPerMatrix * tiling.blockQ();
        int rows = (int) Math.min(tiling.blockQ(), height - top);
        int matricesPerPlane = shape.group() / stacked;
        long plane = matrix / matricesPerPlane;
        long row = matrix % matricesPerPlane * height + top;
        long key = 0;
        if (shape.isRagged()) {
            long sequence = plane / shape.kvHeads();
            plane %= shape.kvHeads();
            row += run.row() + sequence * equal.queries() * shape.group();
            key = run.key() + sequence * equal.keys();
        }

        Mask mask = shape.mask();
        int firstQuery = (int) (top / stacked);
        int lastQuery = (int) ((top + rows - 1) / stacked);
        long first = mask.firstKey(equal, firstQuery);
        long needed = mask.endKey(equal, lastQuery) - first;
        long end = Math.min(equal.keys(), first + Ints.up(needed, tiling.keyGrain()));
        return new QueryTile(
                number,
                shape.variant(equal),
                plane,
                row,
                rows,
                new QueryTile.Span(key + first, key + end),
                new QueryTile.Span(key + mask.firstKey(equal, lastQuery), key + mask.endKey(equal, firstQuery)),
                (int) Math.min(run.splits(), Ints.ceilDiv(needed, tiling.blockKv())),
                run.splits() > 1);
    }

    private static Run floor(NavigableMap<Long, Run> runs, long number) {
        return requireNonNull(runs.floorEntry(number)).getValue();
    }
}
