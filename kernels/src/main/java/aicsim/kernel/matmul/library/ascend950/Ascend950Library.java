package aicsim.kernel.matmul.library.ascend950;

import aicsim.hardware.Ints;
import aicsim.hardware.chip.DataType;
import aicsim.hardware.chip.Figure;
import aicsim.kernel.matmul.library.Depths;
import aicsim.kernel.matmul.library.Grouped;
import aicsim.kernel.matmul.library.IterBatch;
import aicsim.kernel.matmul.library.Library;
import aicsim.kernel.matmul.library.MergeBatch;
import aicsim.kernel.matmul.library.Problem;
import aicsim.kernel.matmul.library.Rule;
import aicsim.kernel.matmul.library.SingleCoreSplitK;
import aicsim.kernel.matmul.order.SlidingWindow;
import aicsim.kernel.matmul.spec.Draft;
import aicsim.kernel.matmul.spec.MatmulShape;
import aicsim.kernel.matmul.spec.Side;
import aicsim.kernel.matmul.spec.StorePath;
import aicsim.kernel.matmul.spec.Strategy;
import aicsim.kernel.matmul.spec.Tiling;
import aicsim.kernel.matmul.work.Schedule;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** The matmul library of the Ascend 950. A later family may extend it, and override what differs. */
public class Ascend950Library implements Library {
    private static final Rule GROUPED = new Grouped(256, 256, new SlidingWindow(), /* tailSplit= */ true);
    private static final Rule ITER_BATCH = new IterBatch(256, 256);
    private static final List<Rule> RULES = List.of(
            GROUPED,
            new StreamK(),
            new MergeBatch(),
            ITER_BATCH,
            new FullLoad950(Side.A),
            new FullLoad950(Side.B),
            new Plain950());

    private static final int SHORT_K = 256;
    private static final int LEAST_ROWS = 256;
    private static final int SECTOR_BYTES = 128;

    @Override
    public List<Rule> rules(MatmulShape shape) {
        return RULES;
    }

    @Override
    public Rule ruleFor(Strategy strategy, Side kept) {
        return switch (strategy) {
            case PLAIN -> new Plain950();
            case FULL_LOAD -> new FullLoad950(kept);
            case STREAM_K, SPLIT_K -> new StreamK();
            case ITER_BATCH -> ITER_BATCH;
            case MERGE_BATCH -> new MergeBatch();
            case GROUPED -> GROUPED;
            case SINGLE_CORE_SPLIT_K -> new SingleCoreSplitK();
        };
    }

    @Override
    public Strategy kSplit() {
        return Strategy.STREAM_K;
    }

    @Override
    public void setDefaultDepths(Draft draft, DataType type) {
        Depths.setInSteps(draft, type, 4, 4);
    }

    @Override
    public Optional<String> rerouteOutput(Problem problem, Draft draft) {
        if (problem.shape().quantisesRows()) {
            draft.storeVia = StorePath.WORKSPACE;
            return Optional.of("the vector cores wait until Cube has ended, since they quantise whole rows (inferred)");
        }
        if (draft.storeVia == StorePath.UB || !storesViaUb(problem, draft)) {
            return Optional.empty();
        }
        draft.storeVia = StorePath.UB;
        return Optional.of("C's rows are unaligned, so it is stored through UB");
    }

    /** Whether stores matter most and Fixpipe's would be unaligned, so that MTE3 had better make them. */
    private static boolean storesViaUb(Problem problem, Draft draft) {
        MatmulShape shape = problem.shape();
        long rowBytes = shape.outType().bytes(shape.n());
        if (!shape.isSingle()
                || draft.strategy.splitsK()
                || shape.k() > SHORT_K
                || shape.m() < LEAST_ROWS
                || problem.tiles(draft.baseM, draft.baseN) <= problem.cores()
                || rowBytes <= 2 * SECTOR_BYTES
                || rowBytes % SECTOR_BYTES == 0) {
            return false;
        }
        double halfTile = (double) shape.outType().bytes((long) Ints.ceilDiv(draft.baseM, 2) * draft.baseN);
        return halfTile <= (double) problem.footprint(draft).ub().capacity();
    }

    /** If the tensors do not fit L2 together, the inputs that are read once, in whole sectors. */
    @Override
    public Set<String> bypass(Problem problem, Draft draft) {
        MatmulShape shape = problem.shape();
        Set<String> roles = new TreeSet<>();
        if (problem.inputBytes() + shape.outBytes() < problem.chip().get(Figure.L2_SIZE)) {
            return roles;
        }
        Tiling tiling = draft.build();
        boolean cutsTail = !shape.isGrouped()
                && Schedule.of(shape, tiling, problem.cores()).cutsTail();
        for (Side side : Side.BOTH) {
            int across = side == Side.A ? shape.n() : shape.mostRows();
            boolean readOnce = tiling.base(side.other()) >= across
                    && !cutsTail
                    && !shape.isBroadcast(side)
                    && !tiling.fullLoad().equals(Optional.of(side));
            int run = shape.isKInner(side) ? tiling.l1K(side) : tiling.base(side);
            DataType type = shape.storedType(side);
            if (readOnce
                    && type.bytes(shape.rowLength(side)) % SECTOR_BYTES == 0
                    && type.bytes(run) % SECTOR_BYTES == 0) {
                roles.add(side.role());
            }
        }
        return roles;
    }
}
