package aicsim.core.link;

import aicsim.core.Picos;
import it.unimi.dsi.fastutil.objects.ObjectArrayList;

/** A capacity that flows share. It belongs to one {@link Network}. */
public final class Link {
    /** What rounding may have added to {@link #demand}, as a factor. */
    private static final double TOLERANCE = 1 + 1e-9;

    private final int kind;

    /** Bytes per picosecond. */
    final double capacity;

    final ObjectArrayList<Flow> flows = new ObjectArrayList<>();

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

    /** Lists the flow, and returns its place in the list. */
    int add(Flow flow, double load) {
        flows.add(flow);
        setDemand(demand + load);
        return flows.size() - 1;
    }

    void remove(int place, double load) {
        Flow last = flows.pop();
        if (place < flows.size()) {
            flows.set(place, last);
            last.moved(this, place);
        }
        setDemand(flows.isEmpty() ? 0 : demand - load);
    }

    private void setDemand(double load) {
        demand = load;
        contended = flows.size() > 1 && demand > capacity * TOLERANCE;
    }
}
