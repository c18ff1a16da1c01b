package aicsim.kernel.program;

import static aicsim.kernel.program.Statement.CORE;
import static aicsim.kernel.program.Statement.HALF;

import aicsim.hardware.chip.Chip;
import aicsim.kernel.Kernel;
import aicsim.kernel.program.Statement.Command;
import aicsim.kernel.program.Statement.Loop;
import aicsim.kernel.program.formula.Bounds;
import aicsim.kernel.program.formula.Formula;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.LongPredicate;

/**
 * Goes through statements without running their loops. It cuts each loop into stretches of turns that are alike, and
 * visits the first of each, which stands for the others. Turns are alike if the bounds of the formulas show that none
 * changes with the counter. So a prologue and a tail cost a few looks, however long the loop between them is.
 *
 * <p>A loop whose every turn differs costs as much as running it, so a survey stops once its effort will not do.
 */
class Survey {
    /** So many cores, from {@code first} on, that are alike. */
    record Cores(int first, int count) {}

    /** To visit a command takes about as long as so many terms of a formula. */
    private static final int COMMAND_EFFORT = 10;

    /** After so much effort on one loop, its turns so far are taken to show what the rest will cost. */
    private static final double TRIAL_EFFORT = 1e7;

    final long[] values = new long[Formula.PLACES];
    final Bounds[] bounds = new Bounds[Formula.PLACES];
    private final double effort;
    private double spent;
    private int unitsToWalk = 1;
    private Optional<Loop> unfinished = Optional.empty();

    /** @param effort in statements and terms of formulas */
    Survey(double effort) {
        this.effort = effort;
    }

    /** A statement runs so many times with values like the present ones. A loop comes before its body. */
    void visit(Statement statement, double times) {}

    /** So many turns of a loop issue nothing. */
    void idles(Loop loop, double turns) {}

    /** Whether a command is the same, for this survey's purpose, while these variables range over their bounds. */
    boolean isSteady(Command command, long varying) {
        for (Formula size : command.work().sizes()) {
            if (!isSteady(size, varying)) {
                return false;
            }
        }
        return command.unitFlag().isEmpty() || isSteady(command.unitFlag().get(), varying);
    }

    final boolean isSteady(Formula formula, long varying) {
        return !formula.uses(varying) || boundsOf(formula).isSingle();
    }

    final Bounds boundsOf(Formula formula) {
        spent += formula.size();
        return formula.within(bounds);
    }

    /** The loop in which the effort ran out, if it did. */
    final Optional<Loop> unfinished() {
        return unfinished;
    }

    final void fix(int variable, long value) {
        values[variable] = value;
        bounds[variable] = Bounds.of(value);
    }

    /** Sorts the cores into runs of those that do the same. */
    final List<Cores> alikeCores(Collection<Listing> listings, int cores) {
        List<Statement> all =
                listings.stream().flatMap(listing -> listing.body().stream()).toList();
        bounds[HALF] = new Bounds(0, Chip.VECTOR_CORES_PER_CORE - 1);
        List<Cores> runs = new ArrayList<>();
        int first = 0;
        while (first < cores) {
            int count = (int) stretch(all, CORE, first, cores);
            runs.add(new Cores(first, count));
            first += count;
        }
        unitsToWalk = runs.size() * listings.size();
        return runs;
    }

    /** Visits what one unit runs, and says whether it issues anything. */
    final boolean walk(List<Statement> body, int core, int half) {
        fix(CORE, core);
        fix(HALF, half);
        return walk(body, 1);
    }

    final boolean walk(List<Statement> body, double times) {
        boolean issues = false;
        for (Statement statement : body) {
            spent += statement instanceof Command ? COMMAND_EFFORT : 1;
            visit(statement, times);
            issues |= !(statement instanceof Loop loop) || walk(loop, times);
        }
        return issues;
    }

    private boolean walk(Loop loop, double times) {
        spent += loop.count().size();
        long count = loop.count().at(values);
        double before = spent;
        boolean issues = false;
        long first = 0;
        while (first < count && unfinished.isEmpty()) {
            long turns = stretch(loop.body(), loop.variable(), first, count);
            fix(loop.variable(), first);
            if (walk(loop.body(), times * (double) turns)) {
                issues = true;
            } else if (unfinished.isEmpty()) {
                idles(loop, times * (double) turns);
            }
            first += turns;
            double cost = spent - before;
            double due = cost > TRIAL_EFFORT ? unitsToWalk * cost * (double) (count - first) / (double) first : 0;
            if (spent + due > effort && first < count && unfinished.isEmpty()) {
                unfinished = Optional.of(loop);
            }
        }
        return issues;
    }

    /** How many turns from {@code first} on, and below {@code end}, are alike. */
    private long stretch(List<Statement> body, int variable, long first, long end) {
        return longest(end - first, turns -> {
            bounds[variable] = new Bounds(first, first + turns - 1);
            return areAlike(body, 1L << variable);
        });
    }

    /** Whether the statements do the same while these variables, a bit for each place, range over their bounds. */
    final boolean areAlike(List<Statement> body, long varying) {
        for (Statement statement : body) {
            spent++;
            if (statement instanceof Command command && !isSteady(command, varying)) {
                return false;
            }
            if (statement instanceof Loop loop && !isSteady(loop, varying)) {
                return false;
            }
        }
        return true;
    }

    private boolean isSteady(Loop loop, long varying) {
        Bounds count = boundsOf(loop.count());
        if (loop.count().uses(varying) && !count.isSingle()) {
            return false;
        }
        if (count.high() <= 0) {
            return true;
        }
        bounds[loop.variable()] = new Bounds(0, Math.min(count.high(), Kernel.MAX_SIZE) - 1);
        return areAlike(loop.body(), varying);
    }

    /** The greatest length up to {@code most} that passes a test, which 1 is taken to pass. Short ones are found fastest. */
    static long longest(long most, LongPredicate passes) {
        if (most == 1 || !passes.test(2)) {
            return 1;
        }
        if (most == 2 || passes.test(most)) {
            return most;
        }
        long good = 2;
        long bad = most;
        while (bad - good > 1) {
            long tried = Math.min(2 * good, (good + bad) / 2);
            if (passes.test(tried)) {
                good = tried;
            } else {
                bad = tried;
            }
        }
        return good;
    }
}
