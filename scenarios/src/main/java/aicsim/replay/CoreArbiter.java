package aicsim.replay;

import aicsim.core.Event;
import aicsim.core.Phase;
import aicsim.core.Simulator;
import aicsim.hardware.aicore.Engines;
import aicsim.kernel.Kernel;
import aicsim.scenario.CoreSet;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Iterator;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;

/**
 * Hands cores to kernels: the higher priority first, and then the one that has waited longest. A kernel starts when it can
 * have all its cores, and keeps those behind it off them meanwhile, so a wide kernel is not starved by narrow ones. The
 * cube core of an AI Core is one resource, and its pair of vector cores another.
 */
final class CoreArbiter {
    /** A step's need for cores. {@code granted} is told which it got, and makes no claim itself. */
    record Claim(Step step, long since, Consumer<IntList> granted) {}

    private static final Comparator<Claim> TURN = Comparator.<Claim>comparingInt(claim -> claim.step.priority())
            .reversed()
            .thenComparingLong(Claim::since)
            .thenComparingInt(claim -> claim.step.stream());

    private final Simulator simulator;
    private final Event dispatch;
    private final Set<Claim> waiting = new TreeSet<>(TURN);
    private final BitSet held = new BitSet();

    CoreArbiter(Simulator simulator, int rank) {
        this.simulator = simulator;
        this.dispatch = new Event(Phase.DISPATCH, rank, this::dispatch);
    }

    void claim(Claim claim) {
        waiting.add(claim);
        simulator.schedule(dispatch, simulator.now());
    }

    void release(Step step, IntList cores) {
        mark(held, step.plan().kernel().engines(), cores, false);
        simulator.schedule(dispatch, simulator.now());
    }

    private void dispatch() {
        BitSet taken = (BitSet) held.clone();
        for (Iterator<Claim> queue = waiting.iterator(); queue.hasNext(); ) {
            Claim claim = queue.next();
            Kernel kernel = claim.step.plan().kernel();
            IntList free = free(claim.step.cores(), kernel, taken);
            if (free.size() == kernel.cores()) {
                queue.remove();
                mark(held, kernel.engines(), free, true);
                mark(taken, kernel.engines(), free, true);
                claim.granted.accept(free);
            } else {
                mark(taken, kernel.engines(), candidates(claim.step.cores(), kernel), true);
            }
        }
    }

    private static IntList candidates(CoreSet cores, Kernel kernel) {
        return cores.limit().isPresent() ? cores.ids() : cores.ids().subList(0, kernel.cores());
    }

    /** The first that the kernel can have, up to as many as it needs. */
    private static IntList free(CoreSet cores, Kernel kernel, BitSet taken) {
        Engines engines = kernel.engines();
        IntList candidates = candidates(cores, kernel);
        int needed = kernel.cores();
        IntList free = new IntArrayList(needed);
        for (int i = 0; i < candidates.size() && free.size() < needed; i++) {
            int core = candidates.getInt(i);
            if (!(engines.hasCube() && taken.get(2 * core)) && !(engines.hasVector() && taken.get(2 * core + 1))) {
                free.add(core);
            }
        }
        return free;
    }

    private static void mark(BitSet bits, Engines engines, IntList cores, boolean value) {
        for (int i = 0; i < cores.size(); i++) {
            if (engines.hasCube()) {
                bits.set(2 * cores.getInt(i), value);
            }
            if (engines.hasVector()) {
                bits.set(2 * cores.getInt(i) + 1, value);
            }
        }
    }
}
