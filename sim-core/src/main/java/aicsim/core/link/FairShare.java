package aicsim.core.link;

import aicsim.core.link.Flow.Hop;
import it.unimi.dsi.fastutil.objects.ObjectArrayList;

/**
 * Max-min fair rates, by progressive filling: all rates rise together, each at its {@link Flow#pace}, and a flow stops
 * rising when it reaches the rate that it would have alone or one of its links fills up.
 *
 * <p>Two flows on a link of 100, one of them held to 10 elsewhere: the even share is 50, so the held flow stops at 10.
 * That leaves 90 for one flow, which is what the other gets.
 *
 * <p>Only flows that a chain of contended links ties to a change are solved again, and the riders of a link's
 * {@link VirtualClock} rise and stop as one, without being visited. That is sound while the rate stays below the clock's
 * ceiling and their other links are left alone. Past the ceiling all riders alight, and a change on another link makes
 * those that cross it alight.
 */
final class FairShare {
    /** A clock is worth keeping for a link with so many flows. */
    private static final int CROWD = 8;

    /** A flow boards only if the rate has this much room to rise, so that a ceiling is seldom passed. */
    private static final double HEADROOM = 1.25;

    private final Timetable timetable;

    /** Those that may yet fill. The flows of the first {@link #linksVisited} have been gathered. */
    private final ObjectArrayList<Link> links = new ObjectArrayList<>();

    /** Every flow that is rising, and some that have stopped. */
    private final ObjectArrayList<Flow> flows = new ObjectArrayList<>();

    private int linksVisited;

    /** No rising flow tops out below this. */
    private double lowestTop = Double.POSITIVE_INFINITY;

    private long now;

    FairShare(Timetable timetable) {
        this.timetable = timetable;
    }

    /** Notes that the flows on this link may be due other rates. */
    void disturb(Link link) {
        if (!link.gathered) {
            link.gathered = true;
            link.spare = link.capacity;
            link.risingWeight = 0;
            link.risingFlows = 0;
            links.add(link);
        }
    }

    void solve(long time) {
        now = time;
        while (!links.isEmpty()) {
            gather();
            fill();
        }
        stopFlowsBelow(Double.POSITIVE_INFINITY);
    }

    /** Collects the flows of the disturbed links; the list of links grows as they lead to more. */
    private void gather() {
        while (linksVisited < links.size()) {
            Link link = links.get(linksVisited++);
            for (int i = 0; i < link.flows.size(); i++) {
                gather(link.flows.get(i));
            }
            if (!link.contended) {
                gatherRiders(link.clock);
            }
        }
    }

    private void gatherRiders(VirtualClock clock) {
        while (!clock.isIdle()) {
            gather(clock.riders.top());
        }
    }

    private void gather(Flow flow) {
        if (flow.rising) {
            return;
        }
        if (flow.clock != null) {
            timetable.loosen(flow, now);
        }
        flow.rising = true;
        flow.setPace();
        flows.add(flow);
        lowestTop = Math.min(lowestTop, flow.top());
        for (Hop hop = flow.hops; hop != null; hop = hop.next) {
            if (hop.link.contended) {
                disturb(hop.link);
                hop.link.risingWeight += hop.weight * flow.pace;
                hop.link.risingFlows++;
            }
        }
    }

    /** One round: finds the link that would fill first, and stops its flows unless something else comes before that. */
    private void fill() {
        Link tightest = null;
        VirtualClock lowest = null;
        double level = Double.POSITIVE_INFINITY;
        for (int i = links.size() - 1; i >= 0; i--) {
            Link link = links.get(i);
            double weight = link.risingWeight + link.clock.weight;
            if (link.risingFlows == 0 && link.clock.isIdle()) {
                drop(i);
            } else if (link.spare <= level * weight) {
                tightest = link;
                level = link.spare / weight;
            }
            if (!link.clock.isIdle() && (lowest == null || link.clock.ceiling < lowest.ceiling)) {
                lowest = link.clock;
            }
        }
        if (lowest != null && lowest.ceiling <= level) {
            gatherRiders(lowest);
        } else if (tightest != null && !stopFlowsBelow(level)) {
            stopFlowsOn(tightest, level);
        }
    }

    /** Stops the flows that top out at or below this level, and says whether there were any. */
    private boolean stopFlowsBelow(double level) {
        if (level < lowestTop) {
            return false;
        }
        boolean any = false;
        int kept = 0;
        lowestTop = Double.POSITIVE_INFINITY;
        for (int i = 0; i < flows.size(); i++) {
            Flow flow = flows.get(i);
            if (flow.rising && flow.top() <= level) {
                flow.runFree(now);
                stop(flow, flow.rateAlone);
                any = true;
            } else if (flow.rising) {
                flows.set(kept++, flow);
                lowestTop = Math.min(lowestTop, flow.top());
            }
        }
        flows.size(kept);
        return any;
    }

    private void stopFlowsOn(Link full, double level) {
        full.clock.runAt(level, now);
        for (int i = 0; i < full.flows.size(); i++) {
            Flow flow = full.flows.get(i);
            if (flow.rising) {
                flow.runAt(level * flow.pace, full.kind(), now);
                stop(flow, level * flow.pace);
            }
        }
        if (full.flowCount() >= CROWD) {
            board(full, level);
        }
        drop(links.indexOf(full));
    }

    private void stop(Flow flow, double rate) {
        flow.rising = false;
        for (Hop hop = flow.hops; hop != null; hop = hop.next) {
            if (hop.link.contended) {
                hop.link.spare -= rate * hop.weight;
                hop.link.risingWeight -= hop.weight * flow.pace;
                hop.link.risingFlows--;
            }
        }
    }

    private void drop(int index) {
        links.remove(index).gathered = false;
        linksVisited--;
    }

    /** Puts on the link's clock the flows that it has just stopped, if nothing else is near to limiting them. */
    private void board(Link full, double level) {
        for (int i = full.flows.size() - 1; i >= 0; i--) {
            Flow flow = full.flows.get(i);
            double ceiling = flow.isHeldBy(full, level) ? ceiling(flow, full, level) : 0;
            if (ceiling > HEADROOM * level) {
                timetable.board(flow, full.clock, ceiling);
            }
        }
    }

    /** The level at which the flow tops out or another of its links fills; zero if that depends on other clocks or flows. */
    private static double ceiling(Flow flow, Link full, double level) {
        double ceiling = flow.top();
        for (Hop hop = flow.hops; hop != null; hop = hop.next) {
            Link link = hop.link;
            if (link != full && link.contended) {
                if (link.flowCount() >= CROWD || !link.carriesOnlyFlowsHeldBy(full, level)) {
                    return 0;
                }
                ceiling = Math.min(ceiling, level * link.capacity / (link.capacity - link.spare));
            }
        }
        return ceiling;
    }
}
