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
    List<Partition> cuts(Parallel parallel) {
        Partitions cuts = new Partitions(library);
        List<TileGrid> tiles = cuts.tiles();
        Map<Tiling, Partition> distinct = new LinkedHashMap<>();
        parallel.map(
                tiles.iterator(),
                tile -> legal(cuts.of(tile)),
                legal -> legal.forEach(cut -> distinct.putIfAbsent(cut.kernel().tiling(), cut)));
        return List.copyOf(distinct.values());
    }

    /** The cut with each of its legal fillings, of which there is at least one; planned as they are asked for. */
    Stream<Matmul> tilingsOf(Partition cut) {
        Stream<Matmul> filled = new BufferLayouts(cut.kernel(), given)
                .all().stream().flatMap(filling -> plan(cut.keys().and(filling)).stream());
        return Stream.concat(filled, Stream.of(cut.kernel()));
    }

    /** A tail split that cuts nothing would only repeat another cut. */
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
