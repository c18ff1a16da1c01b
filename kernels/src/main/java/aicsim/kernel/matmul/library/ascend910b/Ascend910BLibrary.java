package aicsim.kernel.matmul.library.ascend910b;

import aicsim.hardware.chip.DataType;
import aicsim.kernel.matmul.library.Depths;
import aicsim.kernel.matmul.library.Grouped;
import aicsim.kernel.matmul.library.IterBatch;
import aicsim.kernel.matmul.library.Library;
import aicsim.kernel.matmul.library.MergeBatch;
import aicsim.kernel.matmul.library.Problem;
import aicsim.kernel.matmul.library.Rule;
import aicsim.kernel.matmul.order.RowMajor;
import aicsim.kernel.matmul.spec.Draft;
import aicsim.kernel.matmul.spec.MatmulShape;
import aicsim.kernel.matmul.spec.Side;
import aicsim.kernel.matmul.spec.Strategy;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** The matmul library of Atlas A2 and A3. It never merges batches unless it is asked to. */
public class Ascend910BLibrary implements Library {
    private static final Rule GROUPED = new Grouped(128, 256, new RowMajor(), /* tailSplit= */ false);
    private static final Rule ITER_BATCH = new IterBatch(128, 256);
    private static final List<Rule> RULES = List.of(
            GROUPED, ITER_BATCH, new FullLoad910B(Side.A), new FullLoad910B(Side.B), new SplitK910B(), new Plain910B());

    private static final int LONGEST_ND_ROW = 65_535;

    @Override
    public List<Rule> rules() {
        return RULES;
    }

    @Override
    public Rule ruleFor(Strategy strategy, Side kept) {
        return switch (strategy) {
            case PLAIN -> new Plain910B();
            case FULL_LOAD -> new FullLoad910B(kept);
            case STREAM_K, SPLIT_K -> new SplitK910B();
            case ITER_BATCH -> ITER_BATCH;
            case MERGE_BATCH -> new MergeBatch();
            case GROUPED -> GROUPED;
        };
    }

    @Override
    public Strategy kSplit() {
        return Strategy.SPLIT_K;
    }

    @Override
    public void setDefaultDepths(Draft draft, DataType type) {
        Depths.setInSteps(draft, type, 8, 4);
    }

    /** The ND operands whose rows MTE2 loads badly. */
    @Override
    public Set<String> nd2nz(Problem problem) {
        MatmulShape shape = problem.shape();
        Set<String> roles = new TreeSet<>();
        for (Side side : Side.BOTH) {
            long bytes = shape.type().bytes(shape.rowLength(side));
            boolean loadsWell = bytes % 256 == 0 || bytes == 384 || (bytes < 256 && bytes % 32 == 0);
            if (!shape.isBlocked(side) && (!loadsWell || shape.rowLength(side) > LONGEST_ND_ROW)) {
                roles.add(side.role());
            }
        }
        return !shape.isSingle() || shape.convertsWeights() ? Set.of() : roles;
    }
}
