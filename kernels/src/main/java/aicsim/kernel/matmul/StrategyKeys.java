package aicsim.kernel.matmul;

import static aicsim.kernel.matmul.spec.Strategy.FULL_LOAD;
import static aicsim.kernel.matmul.spec.Strategy.GROUPED;
import static aicsim.kernel.matmul.spec.Strategy.ITER_BATCH;
import static aicsim.kernel.matmul.spec.Strategy.MERGE_BATCH;
import static aicsim.kernel.matmul.spec.Strategy.PLAIN;
import static aicsim.kernel.matmul.spec.Strategy.SINGLE_CORE_SPLIT_K;
import static aicsim.kernel.matmul.spec.Strategy.SPLIT_K;
import static aicsim.kernel.matmul.spec.Strategy.STREAM_K;

import aicsim.input.Fields;
import aicsim.input.Key;
import aicsim.input.Names;
import aicsim.input.Value;
import aicsim.kernel.KernelKeys;
import aicsim.kernel.matmul.library.Leeway;
import aicsim.kernel.matmul.library.Library;
import aicsim.kernel.matmul.order.TileOrders;
import aicsim.kernel.matmul.spec.MatmulShape;
import aicsim.kernel.matmul.spec.Side;
import aicsim.kernel.matmul.spec.StorePath;
import aicsim.kernel.matmul.spec.Strategy;
import aicsim.kernel.matmul.spec.TilingKeys;
import java.util.Collections;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Works out which strategies agree with a kernel's keys. Each key rules some out; keys that leave none are refused. */
final class StrategyKeys {
    private static final Set<Key<?>> BESIDE_THE_LOOP = Set.of(TilingKeys.ND2NZ, KernelKeys.BYPASS);

    private final Fields keys;
    private final Set<Strategy> allowed = EnumSet.allOf(Strategy.class);

    /** What each key so far agrees with. */
    private final Map<Key<?>, Set<Strategy>> agreeing = new LinkedHashMap<>();

    private StrategyKeys(Fields keys) {
        this.keys = keys;
    }

    static Leeway read(Fields keys, MatmulShape shape, Library library) {
        StrategyKeys reader = new StrategyKeys(keys);
        Optional<Side> fullLoad = keys.get(TilingKeys.FULL_LOAD).flatMap(side -> side);
        if (shape.convertsWeights() && fullLoad.equals(Optional.of(Side.B))) {
            throw keys.error(TilingKeys.FULL_LOAD, "B cannot stay in L1 when the vector cores convert it from dtype_b");
        }
        reader.narrowByShape(shape);
        reader.narrowForStrips(shape);
        reader.narrowByTiling(fullLoad);
        Strategy kSplit = isAuto(keys) ? library.kSplit() : SPLIT_K;
        Strategy fallback = Stream.concat(Stream.of(PLAIN, FULL_LOAD, kSplit), Stream.of(Strategy.values()))
                .filter(reader.allowed::contains)
                .findFirst()
                .orElseThrow();
        return new Leeway(reader.allowed, fallback, fullLoad);
    }

    private static boolean isAuto(Fields keys) {
        return keys.get(TilingKeys.SPLIT_K).filter(Optional::isEmpty).isPresent();
    }

    private void narrowByShape(MatmulShape shape) {
        Optional<Strategy> named = keys.get(TilingKeys.STRATEGY);
        if (shape.isGrouped()) {
            allBut(MatmulOp.GROUP_LIST, ITER_BATCH, MERGE_BATCH);
        } else if (named.equals(Optional.of(GROUPED))) {
            throw keys.error(TilingKeys.STRATEGY, "grouped needs a group_list");
        } else {
            allowed.remove(GROUPED);
        }
        if (shape.convertsWeights()) {
            allBut(MatmulOp.DTYPE_B, ITER_BATCH, MERGE_BATCH);
        }
        if (shape.broadcast().isPresent()) {
            allBut(MatmulOp.BROADCAST, MERGE_BATCH);
        }
        named.ifPresent(strategy -> only(TilingKeys.STRATEGY, strategy));
    }

    /** Keys mean other things to single-core split-K, so the library takes it only if none of them is given. */
    private void narrowForStrips(MatmulShape shape) {
        if (!keys.get(TilingKeys.STRATEGY).equals(Optional.of(SINGLE_CORE_SPLIT_K))) {
            if (TilingKeys.TABLE.keys().stream().anyMatch(key -> keys.has(key) && !BESIDE_THE_LOOP.contains(key))) {
                allowed.remove(SINGLE_CORE_SPLIT_K);
            }
        } else if (!shape.allowsStrips()) {
            throw keys.error(
                    TilingKeys.STRATEGY, SINGLE_CORE_SPLIT_K + " takes no batch, group_list, dtype_b or MX type");
        } else if (keys.has(TileOrders.ORDER) && !TileOrders.namesBlocks(keys)) {
            throw keys.error(
                    TileOrders.ORDER, SINGLE_CORE_SPLIT_K + " gives each core a block, so the order must be blocks");
        } else if (keys.get(TilingKeys.STORE_VIA).orElse(StorePath.WORKSPACE) != StorePath.WORKSPACE) {
            throw keys.error(TilingKeys.STORE_VIA, SINGLE_CORE_SPLIT_K + " adds up its strips in a workspace");
        }
    }

    private void narrowByTiling(Optional<Side> fullLoad) {
        if (isAuto(keys) || keys.get(TilingKeys.SPLIT_K).flatMap(parts -> parts).orElse(1) > 1) {
            only(TilingKeys.SPLIT_K, STREAM_K, SPLIT_K);
        } else if (keys.has(TilingKeys.SPLIT_K) && !keys.has(TilingKeys.STRATEGY)) {
            allBut(TilingKeys.SPLIT_K, STREAM_K, SPLIT_K);
        }
        if (fullLoad.isPresent()) {
            only(TilingKeys.FULL_LOAD, FULL_LOAD);
        } else if (keys.has(TilingKeys.FULL_LOAD)) {
            allBut(TilingKeys.FULL_LOAD, FULL_LOAD);
        }
        if (keys.get(TilingKeys.TAIL_SPLIT).orElse(false)) {
            only(TilingKeys.TAIL_SPLIT, PLAIN, FULL_LOAD, GROUPED);
        }
        if (TileOrders.namesBlocks(keys)) {
            only(TileOrders.ORDER, PLAIN, FULL_LOAD, SINGLE_CORE_SPLIT_K);
        }
        if (keys.has(TilingKeys.L1_BATCH)) {
            only(TilingKeys.L1_BATCH, ITER_BATCH);
        }
        if (keys.has(TilingKeys.L0_BATCH)) {
            only(TilingKeys.L0_BATCH, ITER_BATCH, MERGE_BATCH);
        }
        if (!keys.get(TilingKeys.ND2NZ).orElse(Set.of()).isEmpty()) {
            allBut(TilingKeys.ND2NZ, ITER_BATCH, MERGE_BATCH);
        }
    }

    private void only(Key<?> key, Strategy first, Strategy... others) {
        narrow(key, EnumSet.of(first, others));
    }

    private void allBut(Key<?> key, Strategy first, Strategy... others) {
        narrow(key, EnumSet.complementOf(EnumSet.of(first, others)));
    }

    private void narrow(Key<?> key, Set<Strategy> agrees) {
        allowed.retainAll(agrees);
        if (allowed.isEmpty()) {
            String other = agreeing.keySet().stream()
                    .filter(earlier -> Collections.disjoint(agreeing.get(earlier), agrees))
                    .findFirst()
                    .map(this::spell)
                    .orElse(agreeing.keySet().stream().map(Key::name).collect(Collectors.joining(" and ")));
            throw keys.error(key, "no strategy has both " + spell(key) + " and " + other);
        }
        agreeing.put(key, agrees);
    }

    private String spell(Key<?> key) {
        Value value = keys.written(key).orElseThrow();
        return Names.quote(value.isText() ? key + ": " + value.asText() : key.name());
    }
}
