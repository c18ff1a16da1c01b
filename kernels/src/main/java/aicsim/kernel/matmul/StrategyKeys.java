package aicsim.kernel.matmul;

import static aicsim.kernel.matmul.spec.Strategy.FULL_LOAD;
import static aicsim.kernel.matmul.spec.Strategy.GROUPED;
import static aicsim.kernel.matmul.spec.Strategy.ITER_BATCH;
import static aicsim.kernel.matmul.spec.Strategy.MERGE_BATCH;
import static aicsim.kernel.matmul.spec.Strategy.PLAIN;
import static aicsim.kernel.matmul.spec.Strategy.SPLIT_K;
import static aicsim.kernel.matmul.spec.Strategy.STREAM_K;

import aicsim.input.Fields;
import aicsim.input.Names;
import aicsim.input.Value;
import aicsim.kernel.matmul.library.Library;
import aicsim.kernel.matmul.library.Request;
import aicsim.kernel.matmul.spec.MatmulShape;
import aicsim.kernel.matmul.spec.Side;
import aicsim.kernel.matmul.spec.Strategy;
import aicsim.kernel.matmul.spec.Tiling;
import java.util.Collections;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Works out which strategies agree with a kernel's keys. Each key rules some out; keys that leave none are refused. */
final class StrategyKeys {
    private final Fields keys;
    private final Set<Strategy> allowed = EnumSet.allOf(Strategy.class);

    /** What each key so far agrees with. */
    private final Map<String, Set<Strategy>> agreeing = new LinkedHashMap<>();

    private StrategyKeys(Fields keys) {
        this.keys = keys;
    }

    static Request read(Fields keys, MatmulShape shape, Library library) {
        StrategyKeys reader = new StrategyKeys(keys);
        Optional<Side> fullLoad = keys.get("full_load").flatMap(Side::read);
        if (shape.convertsWeights() && fullLoad.equals(Optional.of(Side.B))) {
            throw keys.error("full_load", "B cannot stay in L1 when the vector cores convert it from dtype_b");
        }
        reader.narrowByShape(shape);
        reader.narrowByTiling(fullLoad);
        Strategy kSplit = isAuto(keys) ? library.kSplit() : SPLIT_K;
        Strategy fallback = Stream.of(PLAIN, FULL_LOAD, kSplit, STREAM_K, SPLIT_K, ITER_BATCH, MERGE_BATCH, GROUPED)
                .filter(reader.allowed::contains)
                .findFirst()
                .orElseThrow();
        return new Request(reader.allowed, fallback, fullLoad);
    }

    static boolean isAuto(Fields keys) {
        return keys.text("split_k").map(Names::lower).equals(Optional.of("auto"));
    }

    /** The number of parts, if {@code split_k} gives one. */
    static Optional<Integer> parts(Fields keys) {
        return isAuto(keys) ? Optional.empty() : keys.integer("split_k", 1, Tiling.MAX_K_PARTS);
    }

    private void narrowByShape(MatmulShape shape) {
        Optional<Strategy> named = keys.choice("strategy", Strategy.class);
        if (shape.isGrouped()) {
            allBut("group_list", ITER_BATCH, MERGE_BATCH);
        } else if (named.equals(Optional.of(GROUPED))) {
            throw keys.error("strategy", "grouped needs a group_list");
        } else {
            allowed.remove(GROUPED);
        }
        if (shape.convertsWeights()) {
            allBut("dtype_b", ITER_BATCH, MERGE_BATCH);
        }
        if (shape.broadcast().isPresent()) {
            allBut("broadcast", MERGE_BATCH);
        }
        named.ifPresent(strategy -> only("strategy", strategy));
    }

    private void narrowByTiling(Optional<Side> fullLoad) {
        if (isAuto(keys) || parts(keys).orElse(1) > 1) {
            only("split_k", STREAM_K, SPLIT_K);
        } else if (keys.has("split_k") && !keys.has("strategy")) {
            allBut("split_k", STREAM_K, SPLIT_K);
        }
        if (fullLoad.isPresent()) {
            only("full_load", FULL_LOAD);
        } else if (keys.has("full_load")) {
            allBut("full_load", FULL_LOAD);
        }
        if (keys.flag("tail_split").orElse(false)) {
            only("tail_split", PLAIN, FULL_LOAD, GROUPED);
        }
        if (keys.text("order").map(Names::lower).equals(Optional.of("blocks"))) {
            only("order", PLAIN, FULL_LOAD);
        }
        if (keys.has("l1_batch")) {
            only("l1_batch", ITER_BATCH);
        }
        if (keys.has("l0_batch")) {
            only("l0_batch", ITER_BATCH, MERGE_BATCH);
        }
        if (!TilingReader.nd2nz(keys).orElse(Set.of()).isEmpty()) {
            allBut("nd2nz", ITER_BATCH, MERGE_BATCH);
        }
    }

    private void only(String key, Strategy first, Strategy... others) {
        narrow(key, EnumSet.of(first, others));
    }

    private void allBut(String key, Strategy first, Strategy... others) {
        narrow(key, EnumSet.complementOf(EnumSet.of(first, others)));
    }

    private void narrow(String key, Set<Strategy> agrees) {
        allowed.retainAll(agrees);
        if (allowed.isEmpty()) {
            String other = agreeing.keySet().stream()
                    .filter(earlier -> Collections.disjoint(agreeing.get(earlier), agrees))
                    .findFirst()
                    .map(this::spell)
                    .orElse(String.join(" and ", agreeing.keySet()));
            throw keys.error(key, "no strategy has both " + spell(key) + " and " + other);
        }
        agreeing.put(key, agrees);
    }

    private String spell(String key) {
        Value value = keys.require(key);
        return Names.quote(value.isText() ? key + ": " + value.asText() : key);
    }
}
