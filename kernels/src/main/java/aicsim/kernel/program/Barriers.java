package aicsim.kernel.program;

import static java.util.Objects.requireNonNull;

import aicsim.core.pipe.Barrier;
import aicsim.core.pipe.Code;
import aicsim.core.pipe.Flag;
import aicsim.hardware.aicore.Engine;
import aicsim.hardware.aicore.Launch;
import aicsim.hardware.aicore.PipeKind;
import aicsim.hardware.chip.Constant;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The barriers of one launch. Each unit's pipes report to one of them, which arrives for all; then every pipe waits for
 * the units of both sides. A barrier exists only from when the first unit issues it until the last has.
 */
final class Barriers {
    private static final class Open {
        final Map<CoreKind, Barrier> bySide = new EnumMap<>(CoreKind.class);
        int issued;
    }

    private final Launch launch;
    private final int cores;
    private final Map<CoreKind, Listing> listings;
    private final Map<Long, Open> open = new HashMap<>();
    private int units;

    Barriers(Launch launch, Map<CoreKind, Listing> listings, int cores) {
        this.launch = launch;
        this.listings = listings;
        this.cores = cores;
    }

    /** To be called for each unit, before any runs. */
    Party join(Engine engine, CoreKind side) {
        units++;
        return new Party(engine, side);
    }

    /** The last pipe that a side uses, which as a rule is also the last to end. */
    private PipeKind speaker(CoreKind side) {
        return requireNonNull(listings.get(side)).pipes().stream()
                .filter(pipe -> !pipe.isScalar())
                .reduce((earlier, later) -> later)
                .orElse(side == CoreKind.CUBE ? PipeKind.CUBE : PipeKind.VECTOR);
    }

    private Map<CoreKind, Barrier> take(long number, String name) {
        Open barrier = open.computeIfAbsent(number, unseen -> new Open());
        if (barrier.issued++ == 0) {
            for (CoreKind side : listings.keySet()) {
                barrier.bySide.put(side, launch.barrier(name, speaker(side), cores * side.unitsPerCore()));
            }
        }
        if (barrier.issued == units) {
            open.remove(number);
        }
        return barrier.bySide;
    }

    /** One unit's part. */
    final class Party {
        private final Engine engine;
        private final CoreKind side;
        private List<Flag> reports = List.of();
        private long met;

        private Party(Engine engine, CoreKind side) {
            this.engine = engine;
            this.side = side;
        }

        void meet(String name, Code out) {
            Listing listing = requireNonNull(listings.get(side));
            if (met == 0) {
                PipeKind speaker = speaker(side);
                reports = listing.pipes().stream()
                        .filter(pipe -> pipe != speaker && !pipe.isScalar())
                        .map(pipe -> engine.flag("end of work before a barrier", pipe, speaker))
                        .toList();
            }
            for (Flag report : reports) {
                out.add(report.set());
                out.add(report.await());
            }
            Map<CoreKind, Barrier> barriers = take(met++, name);
            Barrier own = requireNonNull(barriers.get(side));
            out.add(own.arrive());
            for (PipeKind pipe : listing.pipes()) {
                barriers.values().forEach(barrier -> out.add(barrier.await(pipe.ordinal())));
            }
            // Only a full queue stops a scalar unit, so one that has work of its own is given one.
            if (listing.pipes().contains(side.scalar())) {
                for (int entry = 0; entry < launch.chip().get(Constant.QUEUE_DEPTH); entry++) {
                    out.add(own.await(side.scalar().ordinal()));
                }
            }
        }
    }
}
