package aicsim.tune;

import aicsim.hardware.chip.Chip;
import aicsim.input.Fields;
import aicsim.input.InputException;
import aicsim.input.KeyValues;
import aicsim.input.Value;
import aicsim.kernel.matmul.Matmul;
import aicsim.kernel.matmul.MatmulOp;
import aicsim.kernel.matmul.order.TileGrid;
import aicsim.kernel.matmul.spec.Tiling;
import aicsim.kernel.matmul.spec.TilingKeys;
import aicsim.scenario.Scenario;
import aicsim.scenario.Tweaks;
import aicsim.study.Parallel;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The tilings that a search considers. Each is read from keys, as a user's would be, so that none overflows.
 *
 * @param given the kernel's keys; the tiling keys among them hold for every tiling
 * @param chip with the constants of the timing
 */
record SearchSpace(Fields given, Matmul library, Chip chip) {
    /** It starts from the library's choice, unless the keys that are held need the others that were written. */
    static SearchSpace of(Scenario scenario, Tweaks tweaks) {
        Matmul library = (Matmul) tweaks.with(Map.of()).orElse(tweaks.asGiven()).kernel();
        return new SearchSpace(tweaks.fixedKeys(), library, scenario.chip().under(scenario.timing()));
    }

    List<Partition> partitions(Parallel parallel) {
        Partitions candidates = new Partitions(library);
        List<TileGrid> tiles = candidates.tiles();
        Map<Tiling, Partition> distinct = new LinkedHashMap<>();
        parallel.map(
                tiles.iterator(),
                tile -> legal(candidates.of(tile)),
                legal -> legal.forEach(
                        partition -> distinct.putIfAbsent(partition.kernel().tiling(), partition)));
        return List.copyOf(distinct.values());
    }

    /** The partition with each legal buffer layout, and last with the default one. Each is planned when asked for. */
    Stream<Matmul> tilingsOf(Partition partition) {
        Stream<Matmul> laidOut = new BufferLayouts(partition.kernel(), given)
                .all().stream().flatMap(layout -> plan(partition.keys().and(layout)).stream());
        return Stream.concat(laidOut, Stream.of(partition.kernel()));
    }

    /** A tail split that splits nothing would only repeat another partition. */
    private List<Partition> legal(List<KeyValues> proposed) {
        List<Partition> legal = new ArrayList<>();
        for (KeyValues keys : proposed) {
            plan(keys)
                    .filter(kernel -> !keys.has(TilingKeys.TAIL_SPLIT)
                            || kernel.schedule().cutsTail())
                    .ifPresent(kernel -> legal.add(new Partition(keys, kernel, LowerBound.of(kernel, chip))));
        }
        return legal;
    }

    private Optional<Matmul> plan(KeyValues proposed) {
        Fields keys = proposed.toFields(given.place());
        for (Value value : given.values()) {
            keys = keys.with(value);
        }
        try {
            return Optional.of(new MatmulOp().plan(keys, library.target()));
        } catch (InputException illegal) {
            return Optional.empty();
        }
    }
}
