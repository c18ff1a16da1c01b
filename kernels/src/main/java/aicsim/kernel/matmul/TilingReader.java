package aicsim.kernel.matmul;

import static aicsim.kernel.matmul.spec.TilingKeys.BASE_M;
import static aicsim.kernel.matmul.spec.TilingKeys.BASE_N;
import static aicsim.kernel.matmul.spec.TilingKeys.ND2NZ;
import static aicsim.kernel.matmul.spec.TilingKeys.SPLIT_K;
import static aicsim.kernel.matmul.spec.TilingKeys.STORE_VIA;
import static aicsim.kernel.matmul.spec.TilingKeys.STRATEGY;
import static aicsim.kernel.matmul.spec.TilingKeys.TAIL_SPLIT;
import static aicsim.kernel.matmul.spec.TilingKeys.UNIT_FLAG;

import aicsim.hardware.Ints;
import aicsim.input.Fields;
import aicsim.input.Key;
import aicsim.kernel.KernelKeys;
import aicsim.kernel.matmul.library.Choice;
import aicsim.kernel.matmul.library.Chooser;
import aicsim.kernel.matmul.library.Leeway;
import aicsim.kernel.matmul.library.Problem;
import aicsim.kernel.matmul.library.SingleCoreSplitK;
import aicsim.kernel.matmul.order.GridOrder;
import aicsim.kernel.matmul.order.TileOrders;
import aicsim.kernel.matmul.spec.Draft;
import aicsim.kernel.matmul.spec.MatmulShape;
import aicsim.kernel.matmul.spec.Side;
import aicsim.kernel.matmul.spec.StorePath;
import aicsim.kernel.matmul.spec.Strategy;
import aicsim.kernel.matmul.spec.Tiling;
import aicsim.kernel.matmul.work.Schedule;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;

/**
 * Makes a tiling from a user's keys. Without a tile it starts from the library's choice, and with one from the plain
 * kernel. A given value is kept or refused, never changed.
 */
final class TilingReader {

    /** A tiling, and the reason for it in one line. */
    record Reasoned(Tiling tiling, String reason) {}

    private final Fields keys;
    private final Problem problem;
    private final MatmulShape shape;
    private final boolean byLibrary;
    private final Draft draft;
    private final StringJoiner reason = new StringJoiner("; ");

    private TilingReader(Fields keys, Problem problem) {
        if (keys.has(BASE_M) != keys.has(BASE_N)) {
            throw keys.error(keys.has(BASE_M) ? BASE_M : BASE_N, "base_m and base_n come together");
        }
        this.keys = keys;
        this.problem = problem;
        this.shape = problem.shape();
        this.byLibrary = !keys.has(BASE_M);
        Leeway leeway = StrategyKeys.read(keys, shape, problem.library());
        Choice choice = byLibrary ? Chooser.choose(problem, leeway) : givenTile(keys, problem, leeway);
        this.draft = choice.draft();
        reason.add(choice.reason());
    }

    static Reasoned read(Fields keys, Problem problem) {
        return new TilingReader(keys, problem).read();
    }

    private static Choice givenTile(Fields keys, Problem problem, Leeway leeway) {
        Draft draft = problem.defaults(keys.read(BASE_M), keys.read(BASE_N));
        draft.strategy = leeway.fallback();
        if (draft.strategy == Strategy.FULL_LOAD) {
            draft.fullLoad = Optional.of(leeway.sideToKeep(problem.shape()));
        }
        if (draft.strategy == Strategy.SINGLE_CORE_SPLIT_K) {
            draft.order = SingleCoreSplitK.blocks(problem);
        }
        return new Choice(draft, "the tile was given");
    }

    private Reasoned read() {
        readOrder();
        requireWholePairs(BASE_N);
        requireWholePairs(TileOrders.BLOCK_N);
        readStorePath();
        new BufferFit(keys, problem, draft).fit();
        // The library's paths through the vector cores have no unit flag.
        draft.unitFlag =
                keys.get(UNIT_FLAG).orElse(draft.unitFlag && !(byLibrary && draft.storeVia != StorePath.FIXPIPE));
        if (draft.strategy.splitsK()) {
            readParts();
        }
        readRewrites();
        draft.bypass = keys.get(KernelKeys.BYPASS).orElseGet(this::hintedBypass);
        return new Reasoned(draft.build(), reason.toString());
    }

    private void readOrder() {
        draft.order = TileOrders.read(keys, shape.m(), shape.n(), draft.order);
        boolean ofTiles = draft.order instanceof GridOrder;
        draft.tailSplit = keys.get(TAIL_SPLIT).orElse(draft.tailSplit && ofTiles);
        if (!ofTiles && (draft.tailSplit || shape.isGrouped())) {
            throw keys.error(
                    TileOrders.ORDER, "blocks do not go with " + (draft.tailSplit ? TAIL_SPLIT : "a group_list"));
        }
    }

    private void requireWholePairs(Key<Integer> key) {
        if (shape.pairsColumns() && keys.get(key).orElse(0) % 2 != 0) {
            throw keys.error(key, "must be even, since swiglu takes columns in pairs");
        }
    }

    private void readStorePath() {
        if (draft.strategy == Strategy.SINGLE_CORE_SPLIT_K) {
            draft.storeVia = StorePath.WORKSPACE;
        } else if (keys.has(STORE_VIA)) {
            draft.storeVia = keys.read(STORE_VIA);
        } else if (byLibrary) {
            problem.library().rerouteOutput(problem, draft).ifPresent(reason::add);
        }
        if (draft.storeVia == StorePath.UB && !problem.chip().family().linksCubeAndVector()) {
            throw keys.error(STORE_VIA, problem.chip().name() + " has no path from L0C to UB");
        }
    }

    /** Left to itself, a given tile gets as many parts as fill the cores, but none shorter than an L1 slot. */
    private void readParts() {
        Optional<Integer> given = keys.get(SPLIT_K).flatMap(count -> count);
        int parts = given.orElseGet(() -> byLibrary
                ? draft.splitK
                : Math.min(
                        Schedule.partsThatFill(shape, draft.build(), problem.cores()),
                        Ints.ceilDiv(shape.k(), Math.max(draft.l1Ka, draft.l1Kb))));
        draft.splitK = Schedule.filledParts(shape, parts);
        if (given.isPresent() && draft.splitK != parts) {
            throw keys.error(
                    SPLIT_K,
                    "k = " + shape.k() + " in parts of " + Schedule.partLength(shape, parts) + " fills only "
                            + draft.splitK + " of " + parts);
        }
        if (draft.splitK == 1 && !keys.has(STRATEGY)) {
            draft.strategy = Strategy.PLAIN;
            reason.add("more parts of K would find no work or no idle core");
        }
    }

    private void readRewrites() {
        Optional<Set<String>> given = keys.get(ND2NZ);
        draft.nd2nz = given.orElseGet(() -> byLibrary && !draft.strategy.stacksBatches()
                ? problem.library().nd2nz(problem, draft.strategy)
                : Set.of());
        if (draft.nd2nz.contains("b") && (shape.blockedB() || shape.convertsWeights())) {
            throw keys.error(ND2NZ, shape.blockedB() ? "B is NZ already" : "B is rewritten anyway, from dtype_b");
        }
        if (given.isEmpty() && !draft.nd2nz.isEmpty()) {
            reason.add("rows that load badly are first rewritten as NZ");
        }
    }

    /** An input that the user has placed in L2 is not sent past it, unless the library never lets it in. */
    private Set<String> hintedBypass() {
        if (byLibrary && problem.library().keepsWeightsOutOfL2(problem, draft)) {
            reason.add("B is read past L2, so it is never warm (inferred)");
            return Set.of(Side.B.role());
        }
        boolean warm = keys.read(KernelKeys.L2) == KernelKeys.L2State.WARM;
        return byLibrary && !warm ? problem.library().bypass(problem, draft) : Set.of();
    }
}
