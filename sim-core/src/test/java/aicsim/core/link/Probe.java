package aicsim.core.link;

import aicsim.core.Event;
import aicsim.core.Phase;
import aicsim.core.Simulator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/** A flow that remembers what it was given and what became of it. */
final class Probe extends Flow {
    static final long NEVER = Long.MAX_VALUE;

    final Map<Link, Double> bytes = new LinkedHashMap<>();
    final Map<Link, Double> favours = new LinkedHashMap<>();
    final Map<Integer, Long> limits = new TreeMap<>();
    long start;
    long end;
    double leastPicos;

    /** When its least time is halved. */
    long easedAt = NEVER;

    Probe over(Link link, double amount) {
        bytes.put(link, amount);
        cross(link, amount);
        return this;
    }

    Probe favouredBy(Link link, double amount, double times) {
        bytes.put(link, amount);
        favours.put(link, times);
        cross(link, amount, times);
        return this;
    }

    Probe from(long picos) {
        start = picos;
        return this;
    }

    Probe takingAtLeast(double picos) {
        leastPicos = picos;
        takeAtLeast(picos);
        return this;
    }

    @Override
    protected void delivered(long now) {
        end = now;
    }

    @Override
    protected void limitedBy(int linkKind, long picos) {
        limits.merge(linkKind, picos, Long::sum);
    }

    static void run(List<Probe> flows) {
        run(flows, 0, network -> {});
    }

    /** Runs the flows, and looks at the network at one time. */
    static void run(List<Probe> flows, long lookAt, Consumer<Network> look) {
        Simulator simulator = new Simulator();
        Network network = new Network(simulator);
        for (int i = 0; i < flows.size(); i++) {
            Probe flow = flows.get(i);
            simulator.schedule(new Event(Phase.BEGIN, i, () -> network.start(flow)), flow.start);
            if (flow.easedAt != NEVER) {
                simulator.schedule(new Event(Phase.BEGIN, i, () -> flow.ease(network)), flow.easedAt);
            }
        }
        simulator.schedule(new Event(Phase.OBSERVE, 0, () -> look.accept(network)), lookAt);
        simulator.run();
    }

    private void ease(Network network) {
        if (end == 0) {
            network.ease(this, leastPicos / 2);
        }
    }
}
