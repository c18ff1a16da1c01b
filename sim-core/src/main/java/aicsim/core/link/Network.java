package aicsim.core.link;

import aicsim.core.Event;
import aicsim.core.Phase;
import aicsim.core.Simulator;
import aicsim.core.link.Flow.Hop;
import java.util.List;
import java.util.function.Consumer;

/**
 * The flows in flight. One timer stands for whichever ends first, and rates are solved once per instant however many
 * flows start or end in it. A simulator has one network.
 */
public final class Network {
    private final Simulator simulator;
    private final Event timer = new Event(Phase.DELIVER, 0, this::deliver);
    private final Runnable settle = this::settle;
    private final Consumer<Flow> end = this::end;
    private final Timetable timetable = new Timetable();
    private final FairShare fairShare = new FairShare(timetable);

    public Network(Simulator simulator) {
        this.simulator = simulator;
    }

    public void start(Flow flow) {
        flow.start(simulator.now());
        timetable.add(flow);
        joinLinks(flow);
    }

    /** Eases the cap of a flow in flight, as though it had been given {@code takeAtLeast(picos)} alone. Says
     * whether that cap was its tightest limit, and is now looser. */
    public boolean ease(Flow flow, double picos) {
        if (!flow.isCappedAbove(picos)) {
            return false;
        }
        if (flow.clock != null) {
            timetable.loosen(flow, simulator.now());
        }
        leaveLinks(flow);
        flow.recap(picos, simulator.now());
        joinLinks(flow);
        return true;
    }

    public List<Flow> inFlight() {
        return timetable.all();
    }

    private void deliver() {
        timetable.takeEnded(simulator.now(), end);
        simulator.atEndOfInstant(settle);
    }

    private void end(Flow flow) {
        long now = simulator.now();
        leaveLinks(flow);
        flow.closeLimit(now);
        flow.delivered(now);
    }

    private void joinLinks(Flow flow) {
        for (Hop hop = flow.hops; hop != null; hop = hop.next) {
            hop.link.join(flow, hop);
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
            hop.link.leave(flow, hop);
        }
    }

    private void settle() {
        fairShare.solve(simulator.now());
        if (!timetable.isEmpty()) {
            simulator.schedule(timer, timetable.nextFinish());
        }
    }
}
