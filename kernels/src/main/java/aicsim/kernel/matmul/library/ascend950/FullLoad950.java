package aicsim.kernel.matmul.library.ascend950;

import aicsim.hardware.Ints;
import aicsim.hardware.chip.Family;
import aicsim.hardware.chip.Figure;
import aicsim.kernel.matmul.library.Depths;
import aicsim.kernel.matmul.library.Problem;
import aicsim.kernel.matmul.library.Rule;
import aicsim.kernel.matmul.order.SlidingWindow;
import aicsim.kernel.matmul.spec.Draft;
import aicsim.kernel.matmul.spec.MatmulShape;
import aicsim.kernel.matmul.spec.Side;
import aicsim.kernel.matmul.spec.Strategy;
import java.util.Optional;

/** Keeps a small operand in L1 when each core would otherwise load it for several tiles. */
record FullLoad950(Side kept) implements Rule {
    private static final int SHORT_K = 128;
    private static final int MOST_BROADCAST_EXTENT = 256;

    @Override
    public Strategy strategy() {
        return Strategy.FULL_LOAD;
    }

    @Override
    public Optional<Side> fullLoad() {
        return Optional.of(kept);
    }

    @Override
    public Optional<String> reason(Problem problem) {
        MatmulShape shape = problem.shape();
        if (shape.isGrouped() || shape.convertsWeights()) {
            return Optional.empty();
        }
        boolean applies = shape.batch() == 1 ? suitsSingle(problem) : suitsBatch(problem);
        return applies ? Optional.of(Rule.keeping(kept)) : Optional.empty();
    }

    @Override
    public Draft draft(Problem problem) {
        Draft draft = new TileSearch(problem).draft();
        Side streamed = kept.other();
        int forTwoSlots = (int) (problem.size(Figure.L0C_SIZE) / (2L * Float.BYTES * draft.base(kept)));
        draft.setBase(
                streamed,
                Math.max(Family.CUBE_BLOCK, Math.min(draft.base(streamed), Ints.down(forTwoSlots, Family.CUBE_BLOCK))));
        double room = Math.max(0, problem.chip().get(Figure.L1_SIZE) - problem.l1Bytes(kept));
        draft.baseK = Depths.baseK(problem, draft);
        draft.setL1K(Depths.usualChunk(problem, draft.baseK, draft.base(streamed), room));
        draft.l1Buffers = Depths.slots(problem, draft.l1Ka, draft.base(streamed), room);
        draft.order = new SlidingWindow();
        draft.tailSplit = problem.shape().batch() == 1;
        return draft;
    }

    private boolean suitsSingle(Problem problem) {
        if (problem.l1Bytes(kept) > 0.75 * problem.chip().get(Figure.L1_SIZE)) {
            return false;
        }
        MatmulShape shape = problem.shape();
        TileSearch search = new TileSearch(problem);
        Draft tile = search.draft();
        return !search.isCubeBound()
                && Ints.ceilDiv(shape.extent(kept.other()), tile.base(kept.other())) > problem.cores()
                && (shape.k() > SHORT_K || shape.extent(kept) <= tile.base(kept));
    }

    private boolean suitsBatch(Problem problem) {
        MatmulShape shape = problem.shape();
        double l1 = problem.chip().get(Figure.L1_SIZE);
        if (!shape.isBroadcast(kept) || shape.extent(kept) > MOST_BROADCAST_EXTENT || problem.l1Bytes(kept) > l1 / 2) {
            return false;
        }
        Draft tile = new TileSearch(problem).draft();
        return shape.bytesRead(kept.other()) >= problem.cores() * l1
                || problem.tiles(tile.baseM, tile.baseN) >= 4 * problem.cores();
    }
}
