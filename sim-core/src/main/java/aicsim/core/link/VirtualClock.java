package aicsim.core.link;

import aicsim.core.Picos;
import it.unimi.dsi.fastutil.objects.ObjectArrayList;

/**
 * The progress of flows that one link holds to one rate. The clock reads the bytes that each of these riders has been
 * served, so a rider ends at a reading that is known when it boards, whatever the rate does later. A change of rate
 * costs O(1), and boarding or alighting O(log n). Rates and readings are those of a rider whose {@link Flow#pace} is 1.
 */
final class VirtualClock {
    /** The clock is wound back at this reading, so that it stays as precise as the count of one flow's bytes. */
    private static final double MOST_BYTES = 1 << 24;

    final Link link;

    /** A binary heap by {@link Flow#endsAtReading}. */
    final ObjectArrayList<Flow> riders = new ObjectArrayList<>();

    /** The sum of the riders' weights on the link. */
    double weight;

    /** Below this rate, nothing but the link limits any rider. It may be too low once some have left. */
    double ceiling = Double.POSITIVE_INFINITY;

    private double rate;
    private double reading;
    private long readAt;

    VirtualClock(Link link) {
        this.link = link;
    }

    boolean isIdle() {
        return riders.isEmpty();
    }

    void runAt(double newRate, long now) {
        reading = isIdle() ? 0 : readingAt(now);
        readAt = now;
        rate = newRate;
        if (reading > MOST_BYTES) {
            windBack();
        }
    }

    /** Takes on a flow that was given the clock's rate in this instant, and could keep it up to {@code flowCeiling}. */
    void board(Flow flow, double flowCeiling) {
        flow.endsAtReading = reading + flow.bytesLeft(readAt) / flow.pace;
        flow.clock = this;
        weight += flow.hopOn(link).weight * flow.pace;
        ceiling = Math.min(ceiling, flowCeiling);
        riders.add(flow);
        sift(flow, riders.size() - 1);
    }

    /** Lets a rider go on by itself, at the same rate. */
    void alight(Flow flow, long now) {
        flow.resume(bytesLeft(flow, now), rate * flow.pace, now, finishOf(flow));
        flow.clock = null;
        weight -= flow.hopOn(link).weight * flow.pace;
        Flow last = riders.pop();
        if (last != flow) {
            sift(last, flow.place);
        } else if (isIdle()) {
            weight = 0;
            ceiling = Double.POSITIVE_INFINITY;
        }
    }

    double bytesLeft(Flow rider, long now) {
        return (rider.endsAtReading - readingAt(now)) * rider.pace;
    }

    Flow firstToEnd() {
        return riders.get(0);
    }

    long finishOf(Flow rider) {
        return readAt + Math.max(1, Picos.roundUp((rider.endsAtReading - reading) / rate));
    }

    private double readingAt(long now) {
        return reading + rate * (double) (now - readAt);
    }

    /** Also sheds the rounding that the sum of weights has gathered. */
    private void windBack() {
        weight = 0;
        for (Flow rider : riders) {
            rider.endsAtReading -= reading;
            weight += rider.hopOn(link).weight * rider.pace;
        }
        reading = 0;
    }

    private void sift(Flow flow, int hole) {
        while (hole > 0 && flow.endsAtReading < keyAt((hole - 1) / 2)) {
            hole = fill(hole, (hole - 1) / 2);
        }
        for (int child = 2 * hole + 1; child < riders.size(); child = 2 * hole + 1) {
            if (child + 1 < riders.size() && keyAt(child + 1) < keyAt(child)) {
                child++;
            }
            if (keyAt(child) >= flow.endsAtReading) {
                break;
            }
            hole = fill(hole, child);
        }
        put(flow, hole);
    }

    private double keyAt(int place) {
        return riders.get(place).endsAtReading;
    }

    private int fill(int hole, int from) {
        put(riders.get(from), hole);
        return from;
    }

    private void put(Flow flow, int place) {
        riders.set(place, flow);
        flow.place = place;
    }
}
