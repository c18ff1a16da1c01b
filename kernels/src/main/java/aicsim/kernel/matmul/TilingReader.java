package aicsim.kernel.matmul;

import aicsim.hardware.Ints;
import aicsim.input.Fields;
import aicsim.input.Names;
import aicsim.kernel.Operands;
import aicsim.kernel.matmul.library.Choice;
import aicsim.kernel.matmul.library.Chooser;
import aicsim.kernel.matmul.library.Problem;
import aicsim.kernel.matmul.library.Request;
import aicsim.kernel.matmul.order.GridOrder;
import aicsim.kernel.matmul.order.TileOrders;
import aicsim.kernel.matmul.spec.Draft;
import aicsim.kernel.matmul.spec.MatmulShape;
import aicsim.kernel.matmul.spec.Side;
import aicsim.kernel.matmul.spec.Strategy;
import aicsim.kernel.matmul.spec.Tiling;
import aicsim.kernel.matmul.work.Schedule;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/**
 * Makes a tiling from a user's keys. Without a tile it starts from the library's choice, and with one from the plain
 * kernel. A given value is kept or refused, never changed.
 */
final class TilingReader {
    static final List<String> KEYS = List.of(
            "strategy",
            "base_m",
            "base_n",
            "base_k",
            "l1_ka",
            "l1_kb",
            "scale_l1_k",
            "l1_batch",
            "l0_batch",
            "l1_buffers",
            "l0_buffers",
            "l0c_buffers",
            "unit_flag",
            "tail_split",
            "split_k",
            "full_load",
            "store_via",
            "nd2nz");

    /** A tiling, and the reason for it in one line. */
    record Reasoned(Tiling tiling, String reason) {}

    private enum StorePath {
        FIXPIPE,
        UB
    }

    private final Fields keys;
    private final Problem problem;
    private final MatmulShape shape;
    private final boolean byLibrary;
    private final Draft draft;
    private final StringJoiner reason = new StringJoiner("; ");

    private TilingReader(Fields keys, Problem problem) {
        if (keys.has("base_m") != keys.has("base_n")) {
            throw keys.error(keys.has("base_m") ? "base_m" : "base_n", "base_m and base_n come together");
        }
        this.keys = keys;
        this.problem = problem;
        this.shape = problem.shape();
        this.byLibrary = !keys.has("base_m");
        Request request = StrategyKeys.read(keys, shape, problem.library());
        Choice choice = byLibrary ? Chooser.choose(problem, request) : givenTile(keys, problem, request);
        this.draft = choice.draft();
        reason.add(choice.reason());
    }

    static Reasoned read(Fields keys, Problem problem) {
        return new TilingReader(keys, problem).read();
    }

    /** The roles that {@code nd2nz} lists, if it is given. */
    static Optional<Set<String>> nd2nz(Fields keys) {
        return keys.get("nd2nz").map(roles -> roles.asList().stream()
                .flatMap(role -> Side.read(role).stream())
                .map(Side::role)
                .collect(Collectors.toUnmodifiableSet()));
    }

    private static Choice givenTile(Fields keys, Problem problem, Request request) {
        Draft draft = problem.defaults(
                keys.require("base_m").asInt(1, BufferFit.MAX_EXTENT),
                keys.require("base_n").asInt(1, BufferFit.MAX_EXTENT));
        draft.strategy = request.fallback();
        if (draft.strategy == Strategy.FULL_LOAD) {
            draft.fullLoad = Optional.of(request.sideToKeep(problem.shape()));
        }
        return new Choice(draft, "the tile was given");
    }

    private Reasoned read() {
        readOrder();
        requireWholePairs("base_n");
        requireWholePairs("block_n");
        readStorePath();
        new BufferFit(keys, problem, draft).fit();
        // The library's path through both vector cores has no unit flag.
        draft.unitFlag = keys.flag("unit_flag").orElse(draft.unitFlag && !(byLibrary && draft.viaUb));
        if (draft.strategy.splitsK()) {
            readParts();
        }
        readRewrites();
        draft.bypass = Operands.readBypass(keys, MatmulOp.ROLES).orElseGet(this::hintedBypass);
        return new Reasoned(draft.build(), reason.toString());
    }

    private void readOrder() {
        draft.order = TileOrders.read(keys, shape.m(), shape.n(), draft.order);
        boolean ofTiles = draft.order instanceof GridOrder;
        draft.tailSplit = keys.flag("tail_split").orElse(draft.tailSplit && ofTiles);
        if (!ofTiles && (draft.tailSplit || shape.isGrouped())) {
            throw keys.error("order", "blocks do not go with " + (draft.tailSplit ? "tail_split" : "a group_list"));
        }
    }

    private void requireWholePairs(String key) {
        if (shape.pairsColumns() && keys.integer(key, 1, Integer.MAX_VALUE).orElse(0) % 2 != 0) {
            throw keys.error(key, "must be even, since swiglu takes columns in pairs");
        }
    }

    private void readStorePath() {
        Optional<StorePath> path = keys.choice("store_via", StorePath.class);
        if (path.isPresent()) {
            draft.viaUb = path.get() == StorePath.UB;
        } else if (byLibrary && !draft.viaUb && problem.library().storesViaUb(problem, draft)) {
            draft.viaUb = true;
            reason.add("C's rows are unaligned, so it is stored through UB");
        }
        if (draft.viaUb && !problem.chip().family().linksCubeAndVector()) {
            throw keys.error("store_via", problem.chip().name() + " has no path from L0C to UB");
        }
    }

    /** Left to itself, a given tile gets as many parts as fill the cores, but none shorter than an L1 slot. */
    private void readParts() {
        Optional<Integer> given = StrategyKeys.parts(keys);
        int parts = given.orElseGet(() -> byLibrary
                ? draft.splitK
                : Math.min(
                        Schedule.partsThatFill(shape, draft.build(), problem.cores()),
                        Ints.ceilDiv(shape.k(), Math.max(draft.l1Ka, draft.l1Kb))));
        draft.splitK = Schedule.filledParts(shape, parts);
        if (given.isPresent() && draft.splitK != parts) {
            throw keys.error(
                    "split_k",
                    "k = " + shape.k() + " in parts of " + Schedule.partLength(shape, parts) + " fills only "
                            + draft.splitK + " of " + parts);
        }
        if (draft.splitK == 1 && !keys.has("strategy")) {
            draft.strategy = Strategy.PLAIN;
            reason.add("more parts of K would find no work or no idle core");
        }
    }

    private void readRewrites() {
        Optional<Set<String>> given = nd2nz(keys);
        draft.nd2nz = given.orElseGet(() ->
                byLibrary && !draft.strategy.stacksBatches() ? problem.library().nd2nz(problem) : Set.of());
        if (draft.nd2nz.contains("b") && (shape.blockedB() || shape.convertsWeights())) {
            throw keys.error("nd2nz", shape.blockedB() ? "B is NZ already" : "B is rewritten anyway, from dtype_b");
        }
        if (given.isEmpty() && !draft.nd2nz.isEmpty()) {
            reason.add("rows that load badly are first rewritten as NZ");
        }
    }

    /** An input that the user has placed in L2 is not sent past it. */
    private Set<String> hintedBypass() {
        boolean warm = keys.text("l2").map(Names::lower).equals(Optional.of("warm"));
        return byLibrary && !warm ? problem.library().bypass(problem, draft) : Set.of();
    }
}
