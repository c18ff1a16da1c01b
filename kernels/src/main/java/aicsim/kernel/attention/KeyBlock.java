package aicsim.kernel.attention;

/**
 * One step of a task: a tile's queries against some of its keys.
 *
 * @param first with {@code last}, its place in the task
 * @param slot its plane in the workspaces between the cube and vector cores
 */
record KeyBlock(QueryTile tile, int part, long key, int keys, boolean first, boolean last, long slot) {
    /** Whether some query must not see some key. */
    boolean isMasked() {
        return !tile.unmasked().covers(key, keys);
    }
}
