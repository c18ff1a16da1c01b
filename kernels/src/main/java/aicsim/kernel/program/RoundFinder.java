package aicsim.kernel.program;

import static aicsim.kernel.program.Statement.CORE;
import static aicsim.kernel.program.Statement.FIRST_COUNTER;
import static aicsim.kernel.program.Statement.HALF;

import aicsim.hardware.chip.Chip;
import aicsim.kernel.program.Statement.Loop;
import aicsim.kernel.program.Statement.Round;
import aicsim.kernel.program.formula.Bounds;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Finds the rounds of each side. They are turns of its longest loop that is inside no other: those around its middle that
 * are alike, on all cores. Leaving turns out is safe only if each waits for every flag as often as it sets it, and if the
 * two sides keep each other's pace.
 */
final class RoundFinder extends Survey {
    private static final long VARYING = 1L << CORE | 1L << HALF | 1L << FIRST_COUNTER;

    private final Declarations declared;
    private final int cores;
    private final Map<CoreKind, Loop> loops = new EnumMap<>(CoreKind.class);
    private Tally tally;

    private RoundFinder(Declarations declared, int cores) {
        super(Census.EFFORT);
        this.declared = declared;
        this.cores = cores;
        this.tally = declared.newTally();
    }

    /** The same program, with its rounds marked if it has any. */
    static Map<CoreKind, Listing> mark(Map<CoreKind, Listing> listings, Declarations declared, int cores) {
        RoundFinder finder = new RoundFinder(declared, cores);
        listings.forEach(
                (side, listing) -> finder.longestLoop(listing).ifPresent(loop -> finder.loops.put(side, loop)));
        Optional<Bounds> turns = finder.loops.size() == listings.size() ? finder.alikeTurns() : Optional.empty();
        if (turns.isEmpty()) {
            return listings;
        }
        Map<CoreKind, Tally> each = new EnumMap<>(CoreKind.class);
        finder.fix(FIRST_COUNTER, turns.get().low());
        finder.loops.forEach((side, loop) -> each.put(side, finder.count(loop.body())));
        if (finder.unfinished().isPresent() || !finder.isSafe(each)) {
            return listings;
        }
        Map<CoreKind, Listing> marked = new EnumMap<>(listings);
        each.forEach((side, turn) -> marked.computeIfPresent(
                side,
                (same, listing) -> finder.headed(
                        listing, new Round(turns.get().low(), turns.get().high() + 1, turn))));
        return marked;
    }

    private Optional<Loop> longestLoop(Listing listing) {
        Optional<Loop> longest = Optional.empty();
        double most = 1;
        for (Statement statement : listing.body()) {
            if (statement instanceof Loop loop) {
                double steps = count(List.of(loop)).steps;
                longest = steps > most ? Optional.of(loop) : longest;
                most = Math.max(most, steps);
            }
        }
        return longest;
    }

    private Tally count(List<Statement> statements) {
        tally = declared.newTally();
        walk(statements, 0, 0);
        return tally;
    }

    @Override
    void visit(Statement statement, double times) {
        tally.add(statement, values, times);
    }

    /** Empty unless they are at least half of the turns, since a window is sized as a share of the whole kernel. */
    private Optional<Bounds> alikeTurns() {
        bounds[CORE] = new Bounds(0, cores - 1);
        bounds[HALF] = new Bounds(0, Chip.VECTOR_CORES_PER_CORE - 1);
        List<Bounds> counts =
                loops.values().stream().map(loop -> boundsOf(loop.count())).toList();
        long shared = counts.stream().mapToLong(Bounds::low).min().orElseThrow();
        long most = counts.stream().mapToLong(Bounds::high).max().orElseThrow();
        long middle = shared / 2;
        if (shared <= 0 || !areAlike(middle, middle + 1)) {
            return Optional.empty();
        }
        long to = middle + longest(shared - middle, turns -> areAlike(middle, middle + turns));
        long from = middle + 1 - longest(middle + 1, turns -> areAlike(middle + 1 - turns, to));
        return 2 * (to - from) >= most ? Optional.of(new Bounds(from, to - 1)) : Optional.empty();
    }

    private boolean areAlike(long from, long to) {
        bounds[FIRST_COUNTER] = new Bounds(from, to - 1);
        return loops.values().stream().allMatch(loop -> areAlike(loop.body(), VARYING));
    }

    private boolean isSafe(Map<CoreKind, Tally> turns) {
        Collection<Tally> sides = turns.values();
        List<Flags.Spec> flags = declared.flags.all();
        boolean isBalanced = IntStream.range(0, flags.size())
                        .allMatch(flag -> sides.stream()
                                        .mapToDouble(side -> side.sets[flag] - side.waits[flag])
                                        .sum()
                                == 0)
                && sides.stream().allMatch(side -> side.lastMmads == side.drains)
                && sides.stream().mapToDouble(side -> side.barriers).distinct().count() == 1;
        boolean keepPace = sides.size() == 1
                || sides.stream()
                        .allMatch(side -> side.barriers > 0
                                || IntStream.range(0, flags.size())
                                        .anyMatch(flag -> flags.get(flag).isAcross() && side.waits[flag] > 0));
        return isBalanced && keepPace;
    }

    @SuppressWarnings("ReferenceEquality") // Two calls of one list give equal loops.
    private Listing headed(Listing listing, Round round) {
        List<Statement> body = new ArrayList<>(listing.body());
        body.replaceAll(statement -> {
            if (!(statement instanceof Loop loop) || loops.values().stream().noneMatch(found -> found == loop)) {
                return statement;
            }
            List<Statement> turn = new ArrayList<>(List.of(round));
            turn.addAll(loop.body());
            return new Loop(loop.count(), loop.variable(), List.copyOf(turn));
        });
        return new Listing(List.copyOf(body), listing.pipes(), listing.commands(), Optional.of(round));
    }
}
