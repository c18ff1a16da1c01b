package aicsim.kernel.attention;

import aicsim.hardware.Ints;

/**
 * Some consecutive queries of one plane.
 *
 * @param keys how many the last of them sees
 * @param parts the tasks that share those keys; none is empty
 */
record QueryTile(long number, long plane, long row, int rows, int keys, int parts) {
    static QueryTile of(AttentionTiling tiling, long number) {
        long row = number % tiling.tilesPerPlane() * tiling.blockQ();
        int rows = (int) Math.min(tiling.blockQ(), tiling.shape().rows() - row);
        int keys = tiling.shape().keysSeenUpTo(row + rows);
        int parts = Math.min(tiling.splits(), Ints.ceilDiv(keys, tiling.blockKv()));
        return new QueryTile(number, number / tiling.tilesPerPlane(), row, rows, keys, parts);
    }
}
