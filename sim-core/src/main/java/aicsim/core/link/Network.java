package aicsim.core.link;

import aicsim.core.Event;
import aicsim.core.Phase;
import aicsim.core.Simulator;
import aicsim.core.link.Flow.Hop;
import it.unimi.dsi.fastutil.objects.ObjectArrayList;
import java.util.Collections;
import java.util.List;

/**
 * The flows in flight. One timer stands for whichever ends first, and rates are solved once per instant however many
 * flows start or end in it. A simulator has one network.
 */
public final class Network {
    private final Simulator simulator;
    private final Event timer = new Event(Phase.DELIVER, 0, this::deliver);
    private final Runnable settle = this::settle;
    private final FairShare fairShare = new FairShare();
    private final ObjectArrayList<Flow> flows = new ObjectArrayList<>();

    public Network(Simulator simulator) {
        this.simulator = simulator;
    }

    public void start(Flow flow) {
        flow.start(simulator.now());
        flows.add(flow);
        joinLinks(flow);
    }

    /** Eases the cap of a flow in flight, as though it had been given {@code takeAtLeast(picos)} alone. */
    public void ease(Flow flow, double picos) {
        if (flow.isCappedAbove(picos)) {
            leaveLinks(flow);
            flow.recap(picos, simulator.now());
            joinLinks(flow);
        }
    }

    public List<Flow> inFlight() {
        return Collections.unmodifiableList(flows);
    }

    private void deliver() {
        long now = simulator.now();
        for (int i = flows.size() - 1; i >= 0; i--) {
            Flow flow = flows.get(i);
            if (flow.finishAt <= now) {
                flows.set(i, flows.top());
                flows.pop();
                leaveLinks(flow);
                flow.closeLimit(now);
                flow.delivered(now);
            }
        }
        simulator.atEndOfInstant(settle);
    }

    private void joinLinks(Flow flow) {
        for (Hop hop = flow.hops; hop != null; hop = hop.next) {
            hop.place = hop.link.add(flow, flow.rateAlone * hop.weight);
            if (hop.link.contended) {
                fairShare.disturb(hop.link);
            }
        }
        simulator.atEndOfInstant(settle);
    }

    private void leaveLinks(Flow flow) {
        for (Hop hop = flow.hops; hop != null; hop = hop.next) {
            if (hop.link.contended) {
                fairShare.disturb(hop.link);
            }
            hop.link.remove(hop.place, flow.rateAlone * hop.weight);
        }
    }

    private void settle() {
        fairShare.solve(simulator.now());
        long next = Long.MAX_VALUE;
        for (int i = 0; i < flows.size(); i++) {
            next = Math.min(next, flows.get(i).finishAt);
        }
        if (!flows.isEmpty()) {
            simulator.schedule(timer, next);
        }
    }
}
