package aicsim.core.link;

import aicsim.core.Picos;
import aicsim.core.link.Flow.Hop;
import it.unimi.dsi.fastutil.objects.ObjectArrayList;

/** A capacity that flows share. It belongs to one {@link Network}. */
public final class Link {
    /** What rounding may have added to {@link #demand}, as a factor. */
    private static final double TOLERANCE = 1 + 1e-9;

    private final int kind;

    /** Bytes per picosecond. */
    final double capacity;

    /** The flows that cross it, but for the riders of its own clock. */
    final ObjectArrayList<Flow> flows = new ObjectArrayList<>();

    final VirtualClock clock = new VirtualClock(this);

    /** The load if every flow ran as it would alone. */
    private double demand;

    /** Whether the flows ask for more than there is. If not, the link slows none of them and couples none. */
    boolean contended;

    // Working state of FairShare.
    boolean gathered;
    double spare;
    double risingWeight;
    int risingFlows;

    /** A link whose {@code kind}, a small number of the caller's choice, is reported for the flows that it limits. */
    public Link(int kind, double bytesPerSecond) {
        this.kind = kind;
        this.capacity = bytesPerSecond / Picos.PER_SECOND;
    }

    public int kind() {
        return kind;
    }

    int flowCount() {
        return flows.size() + clock.riders.size();
    }

    void join(Flow flow, Hop hop) {
        list(flow, hop);
        setDemand(demand + flow.rateAlone * hop.weight);
    }

    void leave(Flow flow, Hop hop) {
        unlist(hop);
        setDemand(flowCount() == 0 ? 0 : demand - flow.rateAlone * hop.weight);
    }

    void list(Flow flow, Hop hop) {
        hop.place = flows.size();
        flows.add(flow);
    }

    void unlist(Hop hop) {
        Flow last = flows.pop();
        if (hop.place < flows.size()) {
            flows.set(hop.place, last);
            last.hopOn(this).place = hop.place;
        }
    }

    boolean carriesOnlyFlowsHeldBy(Link other, double rate) {
        for (int i = 0; i < flows.size(); i++) {
            if (!flows.get(i).isHeldBy(other, rate)) {
                return false;
            }
        }
        return clock.isIdle();
    }

    private void setDemand(double load) {
        demand = load;
        contended = flowCount() > 1 && demand > capacity * TOLERANCE;
    }
}
