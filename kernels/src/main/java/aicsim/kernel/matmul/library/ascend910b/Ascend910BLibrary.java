package aicsim.kernel.matmul.library.ascend910b;

import aicsim.hardware.chip.DataType;
import aicsim.kernel.matmul.library.Depths;
import aicsim.kernel.matmul.library.Grouped;
import aicsim.kernel.matmul.library.IterBatch;
import aicsim.kernel.matmul.library.Library;
import aicsim.kernel.matmul.library.MergeBatch;
import aicsim.kernel.matmul.library.Problem;
import aicsim.kernel.matmul.library.Rule;
import aicsim.kernel.matmul.library.SingleCoreSplitK;
import aicsim.kernel.matmul.order.RowMajor;
import aicsim.kernel.matmul.spec.Draft;
import aicsim.kernel.matmul.spec.MatmulShape;
import aicsim.kernel.matmul.spec.Side;
import aicsim.kernel.matmul.spec.StorePath;
import aicsim.kernel.matmul.spec.Strategy;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The matmul library of Atlas A2 and A3. It never merges batches unless it is asked to. */
public class Ascend910BLibrary implements Library {
    private static final Rule GROUPED = new Grouped(128, 256, new RowMajor(), /* tailSplit= */ false);
    private static final Rule ITER_BATCH = new IterBatch(128, 256);
    private static final Rule FULL_LOAD_A = new FullLoad910B(Side.A);
    private static final Rule FULL_LOAD_B = new FullLoad910B(Side.B);
    private static final List<Rule> RULES = List.of(
            GROUPED, ITER_BATCH, FULL_LOAD_A, FULL_LOAD_B, new SingleCoreSplitK(), new SplitK910B(), new Plain910B());

    /** QuantBatchMatmulV3 never splits K. */
    private static final List<Rule> INTEGER_RULES =
            List.of(GROUPED, ITER_BATCH, new FewRowsOfIntegers(), new Plain910B());

    /** Nor does the tiler of MatMulV2, to which MatMulV3 leaves the linear layers of a decode step. */
    private static final List<Rule> DECODE_RULES = List.of(new Plain910B());

    private static final int MOST_DECODE_ROWS = 128;

    @Override
    public List<Rule> rules(MatmulShape shape) {
        boolean decodes = shape.isSingle()
                && shape.m() <= MOST_DECODE_ROWS
                && shape.transB()
                && !shape.transA()
                && !shape.blockedB()
                && shape.type().bits() == 16
                && Rewrites910B.isAligned(shape, Side.A);
        if (shape.multipliesIntegers()) {
            return INTEGER_RULES;
        }
        return decodes ? DECODE_RULES : RULES;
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
            case SINGLE_CORE_SPLIT_K -> new SingleCoreSplitK();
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

    /** Fixpipe cannot scale integers to BF16, nor by row.  */
    @Override
    public Optional<String> rerouteOutput(Problem problem, Draft draft) {
        MatmulShape shape = problem.shape();
        if (!shape.multipliesIntegers() || (shape.epilogue().isEmpty() && shape.outType() != DataType.BF16)) {
            return Optional.empty();
        }
        draft.storeVia = StorePath.WORKSPACE;
        return Optional.of("the vector cores dequantise"
                + (shape.quantisesRows()
                        ? ", after Cube has ended, since they then quantise whole rows (inferred)"
                        : ""));
    }

    /** Inferred: the quantised kernel is no faster on weights that it has just read, if one tile has all the rows. */
    @Override
    public boolean keepsWeightsOutOfL2(Problem problem, Draft draft) {
        MatmulShape shape = problem.shape();
        return shape.multipliesIntegers() && shape.isSingle() && draft.baseM >= shape.m();
    }

    @Override
    public Set<String> nd2nz(Problem problem, Strategy strategy) {
        return Rewrites910B.of(problem, strategy);
    }
}
