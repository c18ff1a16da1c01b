package aicsim.kernel.matmul;

import static aicsim.kernel.matmul.spec.TilingKeys.BASE_K;
import static aicsim.kernel.matmul.spec.TilingKeys.BASE_M;
import static aicsim.kernel.matmul.spec.TilingKeys.BASE_N;
import static aicsim.kernel.matmul.spec.TilingKeys.FULL_LOAD;
import static aicsim.kernel.matmul.spec.TilingKeys.L0C_BUFFERS;
import static aicsim.kernel.matmul.spec.TilingKeys.L0_BATCH;
import static aicsim.kernel.matmul.spec.TilingKeys.L0_BUFFERS;
import static aicsim.kernel.matmul.spec.TilingKeys.L1_BATCH;
import static aicsim.kernel.matmul.spec.TilingKeys.L1_BUFFERS;
import static aicsim.kernel.matmul.spec.TilingKeys.L1_KA;
import static aicsim.kernel.matmul.spec.TilingKeys.L1_KB;
import static aicsim.kernel.matmul.spec.TilingKeys.SCALE_L1_K;
import static aicsim.kernel.matmul.spec.TilingKeys.STORE_VIA;
import static aicsim.kernel.matmul.spec.TilingKeys.STRATEGY;

import aicsim.hardware.Ints;
import aicsim.hardware.aicore.CubeCore;
import aicsim.input.Fields;
import aicsim.input.Key;
import aicsim.kernel.matmul.library.Problem;
import aicsim.kernel.matmul.spec.BufferUse;
import aicsim.kernel.matmul.spec.Draft;
import aicsim.kernel.matmul.spec.Footprint;
import aicsim.kernel.matmul.spec.MatmulShape;
import aicsim.kernel.matmul.spec.Side;
import aicsim.kernel.matmul.spec.Strategy;
import aicsim.kernel.matmul.spec.TilingKeys;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.Stream;

/** Settles a draft's slots and their extents. Those that the keys give must fit; the others shrink until they do. */
final class BufferFit {

    /** Scales are small, so a slot holds those of up to this many chunks. */
    private static final int SCALE_CHUNKS = 16;

    /** An L1 slot takes no more than a few batches of this size or more, since nothing starts until it is full. */
    private static final int LARGE_BATCH_BYTES = 8 << 10;

    private static final int MOST_LARGE_BATCHES = 8;

    private final Fields keys;
    private final Problem problem;
    private final MatmulShape shape;
    private final Draft draft;

    BufferFit(Fields keys, Problem problem, Draft draft) {
        this.keys = keys;
        this.problem = problem;
        this.shape = problem.shape();
        this.draft = draft;
    }

    void fit() {
        draft.l1Buffers = keys.get(L1_BUFFERS).orElse(draft.l1Buffers);
        draft.options = TilingKeys.options(keys);
        draft.l0Batch = keys.get(L0_BATCH).orElse(1);
        draft.l1Batch = keys.get(L1_BATCH).orElse(draft.l0Batch);
        checkBatches();
        fitStep();
        if (draft.strategy.stacksBatches() && !keys.has(L0_BATCH) && coversBatch()) {
            stackInL0();
        }
        fitAccumulators();
        fitChunks();
        if (draft.strategy == Strategy.ITER_BATCH && !keys.has(L1_BATCH)) {
            stackInL1();
        }
        if (shape.type().isMicroscaled() && !keys.has(SCALE_L1_K)) {
            growScales();
        }
    }

    private void checkBatches() {
        if (draft.l0Batch > draft.l1Batch) {
            throw keys.error(L0_BATCH, "cannot be more than l1_batch, " + draft.l1Batch);
        }
        if (!coversBatch() && (draft.l0Batch > 1 || draft.strategy == Strategy.MERGE_BATCH)) {
            throw keys.error(
                    keys.has(L0_BATCH) ? L0_BATCH : STRATEGY,
                    "batches are stacked whole, but " + shape.m() + "x" + shape.n() + " is more than the tile, "
                            + draft.baseM + "x" + draft.baseN);
        }
    }

    private void fitStep() {
        int least = shape.leastStep();
        draft.baseK = keys.get(BASE_K).orElse(draft.baseK);
        while (!keys.has(BASE_K) && draft.baseK > least && !stepSuits()) {
            draft.baseK = Math.max(least, Ints.down(draft.baseK / 2, least));
        }
        if (shape.type().isMicroscaled() && draft.baseK % least != 0) {
            throw keys.error(
                    BASE_K, "must be a multiple of " + least + " for " + shape.type() + ", not " + draft.baseK);
        }
        require(footprint().l0(Side.A), BASE_M, BASE_K, L0_BUFFERS, L0_BATCH);
        require(footprint().l0(Side.B), BASE_N, BASE_K, L0_BUFFERS, L0_BATCH);
    }

    private boolean stepSuits() {
        Footprint footprint = footprint();
        return footprint.l0(Side.A).fits()
                && footprint.l0(Side.B).fits()
                && keys.get(L1_KA).orElse(0) % draft.baseK == 0
                && keys.get(L1_KB).orElse(0) % draft.baseK == 0
                && keys.get(SCALE_L1_K).orElse(0) % draft.baseK == 0
                && (keys.has(L1_KA) || keys.has(L1_KB) || leastL1Fits());
    }

    /** Whether L1 holds a single step in each of two slots, or of as many as are given. */
    private boolean leastL1Fits() {
        Draft least = problem.defaults(draft.baseM, draft.baseN);
        least.strategy = draft.strategy;
        least.fullLoad = draft.fullLoad;
        least.l1Batch = draft.l1Batch;
        least.l1Buffers = keys.get(L1_BUFFERS).orElse(2);
        least.setL1K(draft.baseK);
        least.scaleL1K = draft.baseK;
        return problem.footprint(least).l1().fits();
    }

    /** As many batches as half of each L0 holds, and as leave no core without any. */
    private void stackInL0() {
        draft.l0cBuffers = keys.get(L0C_BUFFERS).orElse(2);
        IntPredicate fits = count -> {
            draft.l0Batch = count;
            draft.l1Batch = keys.get(L1_BATCH).orElse(count);
            Footprint footprint = footprint();
            return footprint.l0(Side.A).fits()
                    && footprint.l0(Side.B).fits()
                    && footprint.l0c().fits()
                    && footprint.ub().fits()
                    && leastL1Fits();
        };
        draft.l0Batch = most(1, keys.get(L1_BATCH).orElseGet(this::mostBatches), fits);
        draft.l1Batch = keys.get(L1_BATCH).orElse(draft.l0Batch);
    }

    private void stackInL1() {
        draft.l1Batch = most(draft.l0Batch, mostBatches(), count -> {
            draft.l1Batch = count;
            return footprint().l1().fits();
        });
    }

    private int mostBatches() {
        double bytes = (double) CubeCore.operandBytes(shape.m(), shape.k(), shape.type())
                + (double) CubeCore.operandBytes(shape.n(), shape.k(), shape.type());
        boolean large = draft.strategy == Strategy.ITER_BATCH && bytes > LARGE_BATCH_BYTES;
        return Math.min(
                large ? MOST_LARGE_BATCHES : TilingKeys.MAX_BATCHES, Ints.ceilDiv(shape.batch(), problem.cores()));
    }

    /** Two slots if they fit, and otherwise the unit flag. */
    private void fitAccumulators() {
        draft.l0cBuffers = 2;
        boolean twoFit = footprint().l0c().fits();
        draft.l0cBuffers = keys.get(L0C_BUFFERS).orElse(twoFit ? 2 : 1);
        draft.unitFlag = !twoFit;
        require(footprint().l0c(), BASE_M, L0C_BUFFERS, L0_BATCH);
        require(footprint().ub(), STORE_VIA, BASE_M, L0_BATCH);
    }

    private void fitChunks() {
        if (keys.has(SCALE_L1_K) && !shape.type().isMicroscaled()) {
            throw keys.error(SCALE_L1_K, "has no effect unless dtype is mxfp8 or mxfp4");
        }
        int step = draft.baseK;
        boolean oneDepth = draft.strategy == Strategy.SINGLE_CORE_SPLIT_K;
        if (oneDepth) {
            draft.setL1K(stripDepth());
        }
        draft.l1Ka = chunk(L1_KA, draft.l1Ka);
        draft.l1Kb = chunk(L1_KB, draft.l1Kb);
        draft.scaleL1K = shape.type().isMicroscaled() ? chunk(SCALE_L1_K, step) : 0;
        if (!keys.has(L1_BUFFERS) && !footprint().l1().fits()) {
            draft.l1Buffers = 2;
        }
        while (!footprint().l1().fits()) {
            boolean shrinkA = !keys.has(L1_KA) && draft.l1Ka > step;
            boolean shrinkB = !keys.has(L1_KB) && draft.l1Kb > step;
            if ((!shrinkA && !shrinkB) || (oneDepth && shrinkA != shrinkB)) {
                break;
            }
            int longest = Math.max(shrinkA ? draft.l1Ka : 0, shrinkB ? draft.l1Kb : 0);
            draft.l1Ka -= shrinkA && draft.l1Ka == longest ? step : 0;
            draft.l1Kb -= shrinkB && draft.l1Kb == longest ? step : 0;
        }
        require(footprint().l1(), FULL_LOAD, L1_BATCH, L1_KA, L1_KB, SCALE_L1_K, L1_BUFFERS, BASE_K);
    }

    private int stripDepth() {
        int depth = keys.get(L1_KA).or(() -> keys.get(L1_KB)).orElse(draft.l1Kb);
        if (keys.get(L1_KB).orElse(depth) != depth) {
            throw keys.error(L1_KB, "must equal l1_ka, " + depth + ", since a strip has one depth");
        }
        return depth;
    }

    /** Scales take the room that is left, but not from an operand that would stay in L1 whole. */
    private void growScales() {
        int step = draft.baseK;
        int chunk = Math.max(draft.l1Ka, draft.l1Kb);
        Optional<Boolean> keptWhole = draft.fullLoad.map(footprint()::keepsWhole);
        int steps = most(
                1,
                Math.min(Math.min(TilingKeys.MAX_EXTENT, SCALE_CHUNKS * chunk) / step, Ints.ceilDiv(shape.k(), step)),
                count -> {
                    draft.scaleL1K = count * step;
                    return footprint().l1().fits()
                            && draft.fullLoad.map(footprint()::keepsWhole).equals(keptWhole);
                });
        draft.scaleL1K = steps * step;
    }

    /** The largest count in the range that fits, if all below it do; {@code least} if none does. */
    private static int most(int least, int limit, IntPredicate fits) {
        int low = least;
        for (int high = limit; low < high; ) {
            int middle = (low + high + 1) / 2;
            if (fits.test(middle)) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return low;
    }

    private int chunk(Key<Integer> key, int proposed) {
        int extent = keys.get(key)
                .orElse(Math.max(draft.baseK, Ints.down(Math.min(TilingKeys.MAX_EXTENT, proposed), draft.baseK)));
        if (extent % draft.baseK != 0) {
            throw keys.error(key, extent + " is not a multiple of base_k, " + draft.baseK);
        }
        return extent;
    }

    /** Refuses an overflow, at the first of these keys that asks for anything. */
    private void require(BufferUse use, Key<?>... suspects) {
        if (!use.fits()) {
            Key<?> key = Stream.<Key<?>>concat(Stream.of(suspects), Stream.of(STRATEGY, BASE_M))
                    .filter(suspect -> keys.has(suspect) && (!suspect.equals(FULL_LOAD) || draft.fullLoad.isPresent()))
                    .findFirst()
                    .orElse(STRATEGY);
            throw keys.error(key, use.overflow());
        }
    }

    private boolean coversBatch() {
        return draft.baseM >= shape.m() && draft.baseN >= shape.n();
    }

    private Footprint footprint() {
        return problem.footprint(draft);
    }
}
