package aicsim.core.link;

import static java.util.Objects.requireNonNull;

import it.unimi.dsi.fastutil.objects.ObjectArrayList;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * The flows in flight, and when they end. Each either rides a {@link VirtualClock}, or is loose and keeps its own time.
 * Loose flows are not kept in order: they tend to end in batches, for which one pass is quicker than a heap.
 */
final class Timetable {
    private final ObjectArrayList<Flow> loose = new ObjectArrayList<>();

    /** Those that have riders. */
    private final ObjectArrayList<VirtualClock> clocks = new ObjectArrayList<>();

    void add(Flow flow) {
        flow.place = loose.size();
        loose.add(flow);
    }

    void board(Flow flow, VirtualClock clock, double ceiling) {
        remove(flow);
        clock.link.unlist(flow.hopOn(clock.link));
        if (clock.isIdle()) {
            clocks.add(clock);
        }
        clock.board(flow, ceiling);
    }

    /** Takes a rider off its clock. */
    void loosen(Flow rider, long now) {
        VirtualClock clock = requireNonNull(rider.clock);
        clock.alight(rider, now);
        if (clock.isIdle()) {
            clocks.remove(clock);
        }
        clock.link.list(rider, rider.hopOn(clock.link));
        add(rider);
    }

    boolean isEmpty() {
        return loose.isEmpty() && clocks.isEmpty();
    }

    long nextFinish() {
        long next = Long.MAX_VALUE;
        for (int i = 0; i < loose.size(); i++) {
            next = Math.min(next, loose.get(i).finishAt);
        }
        for (int i = 0; i < clocks.size(); i++) {
            VirtualClock clock = clocks.get(i);
            next = Math.min(next, clock.finishOf(clock.firstToEnd()));
        }
        return next;
    }

    /** Takes out the flows that have ended, and hands each on. */
    void takeEnded(long now, Consumer<Flow> taker) {
        for (int i = clocks.size() - 1; i >= 0; i--) {
            VirtualClock clock = clocks.get(i);
            while (!clock.isIdle() && clock.finishOf(clock.firstToEnd()) <= now) {
                loosen(clock.firstToEnd(), now);
            }
        }
        for (int i = loose.size() - 1; i >= 0; i--) {
            Flow flow = loose.get(i);
            if (flow.finishAt <= now) {
                remove(flow);
                taker.accept(flow);
            }
        }
    }

    List<Flow> all() {
        List<Flow> all = new ArrayList<>(loose);
        for (VirtualClock clock : clocks) {
            all.addAll(clock.riders);
        }
        return all;
    }

    private void remove(Flow flow) {
        Flow last = loose.pop();
        if (last != flow) {
            loose.set(flow.place, last);
            last.place = flow.place;
        }
    }
}
