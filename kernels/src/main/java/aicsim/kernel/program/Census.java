package aicsim.kernel.program;

import aicsim.core.Picos;
import aicsim.input.Place;
import aicsim.input.Quantity;
import aicsim.kernel.program.Statement.Loop;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Counts exactly what a program does on all cores, and refuses one that could not run or would never end. */
final class Census extends Survey {
    /** Some seconds. Only a program whose turns all differ comes near it, and takes longer than that to simulate. */
    static final double EFFORT = 1e9;

    /** Steps of loops that issue nothing, on all cores. No limit on instructions would stop them. */
    private static final double MOST_IDLE_STEPS = 1e8;

    /** What the whole program comes to. */
    record Totals(double steps, double flops, double cubeSecondsAtPeak) {}

    private final Place place;
    private final Declarations declared;
    private final List<Tally.Transfers> transfers;
    private Tally tally;
    private int cores;
    private double idleSteps;
    private Optional<Loop> idleLoop = Optional.empty();
    private Optional<Place> barrier = Optional.empty();
    private Optional<Place> unitFlag = Optional.empty();
    private boolean issues;

    Census(Place place, Declarations declared) {
        super(EFFORT);
        this.place = place;
        this.declared = declared;
        this.tally = declared.newTally();
        this.transfers = declared.newTally().tensors;
    }

    /** Counts the program, and tells its flags how often they are set and awaited. */
    Totals take(Map<CoreKind, Listing> listings, int allCores) {
        double steps = 0;
        double flops = 0;
        double seconds = 0;
        List<Tally> units = new ArrayList<>();
        for (Cores alike : alikeCores(listings.values(), allCores)) {
            cores = alike.count();
            Map<CoreKind, List<Tally>> sides = new EnumMap<>(CoreKind.class);
            listings.forEach((side, listing) -> sides.put(side, count(side, listing, alike.first())));
            declared.flags.balance(sides);
            for (Tally unit : sides.values().stream().flatMap(List::stream).toList()) {
                units.add(unit);
                steps += cores * (unit.steps + unit.sets.length);
                flops += cores * unit.flops;
                seconds += cores * unit.cubeSecondsAtPeak;
            }
        }
        if (!issues && idleLoop.isPresent()) {
            throw idleLoop.get()
                    .count()
                    .text()
                    .error("it issues nothing in any turn, nor does the rest of the program");
        }
        requireEqualBarriers(units);
        return new Totals(steps, flops, seconds);
    }

    /** By the tensor's number, with only their sizes. */
    List<Tally.Transfers> transfers() {
        return transfers;
    }

    private List<Tally> count(CoreKind side, Listing listing, int core) {
        List<Tally> units = new ArrayList<>();
        for (int half = 0; half < side.unitsPerCore(); half++) {
            tally = declared.newTally();
            issues |= walk(listing.body(), core, half);
            requireRunnable(side);
            for (int tensor = 0; tensor < transfers.size(); tensor++) {
                transfers.get(tensor).addSizes(tally.tensors.get(tensor));
            }
            units.add(tally);
        }
        return units;
    }

    private void requireRunnable(CoreKind side) {
        if (unfinished().isPresent()) {
            throw unfinished()
                    .get()
                    .count()
                    .text()
                    .error("its turns differ from each other, and are past the limit of what can"
                            + " be counted; put those that are alike in a loop of their own");
        }
        if (tally.busyPicos >= (double) Picos.HORIZON) {
            throw UnitProgram.pastHorizon(place, side);
        }
        if (tally.lastMmads != tally.drains) {
            throw unitFlag.orElse(place)
                    .error("unit_flag: " + number(tally.lastMmads) + " MMADs have it, and "
                            + number(tally.drains) + " instructions of fixpipe"
                            + "; a tile needs one of each");
        }
    }

    private void requireEqualBarriers(List<Tally> units) {
        double most = units.stream().mapToDouble(unit -> unit.barriers).max().orElseThrow();
        double fewest = units.stream().mapToDouble(unit -> unit.barriers).min().orElseThrow();
        if (most > fewest) {
            throw barrier.orElse(place)
                    .error("barrier: some cores reach " + number(most) + " and others " + number(fewest)
                            + "; every cube and vector core of the program must reach each one");
        }
    }

    private static String number(double count) {
        return count < 1e15 ? Long.toString((long) count) : Quantity.NUMBER.format(count);
    }

    @Override
    void visit(Statement statement, double times) {
        tally.add(statement, values, times);
        if (barrier.isEmpty() && statement instanceof Statement.Meeting meeting) {
            barrier = Optional.of(meeting.place());
        }
        if (unitFlag.isEmpty() && statement instanceof Statement.Command command && command.hasUnitFlag(values)) {
            unitFlag = Optional.of(command.place());
        }
    }

    @Override
    void idles(Loop loop, double turns) {
        idleLoop = Optional.of(loop);
        idleSteps += cores * turns * Math.max(1, loop.body().size());
        if (idleSteps > MOST_IDLE_STEPS) {
            throw loop.count()
                    .text()
                    .error("its turns that issue nothing are past the limit of " + number(MOST_IDLE_STEPS)
                            + " steps on all cores");
        }
    }
}
