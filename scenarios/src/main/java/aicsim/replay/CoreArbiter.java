package aicsim.replay;

import aicsim.core.Event;
import aicsim.core.Phase;
import aicsim.core.Simulator;
import aicsim.kernel.Kernel;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Iterator;
import java.util.Set;
import java.util.TreeSet;

/**
 * Hands cores to kernels: the higher priority first, and then the one that has waited longest. A kernel starts when all
 * its cores are free, and keeps those behind it off them meanwhile, so a wide kernel is not starved by narrow ones. The
 * cube core of an AI Core is one resource, and its pair of vector cores another.
 */
final class CoreArbiter {
    /** A kernel's need for cores. {@code granted} makes no claim itself. */
    record Claim(BitSet engines, int priority, long since, int stream, Runnable granted) {}

    private static final Comparator<Claim> TURN = Comparator.comparingInt(Claim::priority)
            .reversed()
            .thenComparingLong(Claim::since)
            .thenComparingInt(Claim::stream);

    private final Simulator simulator;
    private final Event dispatch;
    private final Set<Claim> waiting = new TreeSet<>(TURN);
    private final BitSet held = new BitSet();

    CoreArbiter(Simulator simulator, int rank) {
        this.simulator = simulator;
        this.dispatch = new Event(Phase.DISPATCH, rank, this::dispatch);
    }

    /** What the kernel needs of a stream with these cores. */
    static BitSet enginesOf(Kernel kernel, IntList coreIds) {
        BitSet engines = new BitSet();
        for (int i = 0, cores = kernel.cores(); i < cores; i++) {
            engines.set(2 * coreIds.getInt(i), kernel.engines().hasCube());
            engines.set(2 * coreIds.getInt(i) + 1, kernel.engines().hasVector());
        }
        return engines;
    }

    void claim(Claim claim) {
        waiting.add(claim);
        simulator.schedule(dispatch, simulator.now());
    }

    void release(BitSet engines) {
        held.andNot(engines);
        simulator.schedule(dispatch, simulator.now());
    }

    private void dispatch() {
        BitSet taken = (BitSet) held.clone();
        for (Iterator<Claim> queue = waiting.iterator(); queue.hasNext(); ) {
            Claim claim = queue.next();
            if (!taken.intersects(claim.engines())) {
                queue.remove();
                held.or(claim.engines());
                claim.granted().run();
            }
            taken.or(claim.engines());
        }
    }
}
