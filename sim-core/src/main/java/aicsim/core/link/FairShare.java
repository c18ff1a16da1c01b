package aicsim.core.link;

import static java.util.Objects.requireNonNull;

import aicsim.core.link.Flow.Hop;
import it.unimi.dsi.fastutil.objects.ObjectArrayList;
import java.util.Arrays;

/**
 * Max-min fair rates, by progressive filling: all rates rise together, and a flow stops rising when it reaches the
 * rate that it would have alone or one of its links fills up.
 *
 * <p>Two flows on a link of 100, one of them held to 10 elsewhere: the even share is 50, so the held flow stops at 10.
 * That leaves 90 for one flow, which is what the other gets.
 *
 * <p>Only flows that a chain of contended links ties to a change are solved again. A solution costs O(flows × rounds),
 * and there are at most two rounds per contended link and one per distinct cap.
 */
final class FairShare {
    private final ObjectArrayList<Link> links = new ObjectArrayList<>();
    private Flow[] rising = new Flow[64];
    private int risingCount;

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

    void solve(long now) {
        gather();
        while (risingCount > 0) {
            fill(now);
        }
        while (!links.isEmpty()) {
            links.pop().gathered = false;
        }
    }

    /** Collects the flows of the disturbed links; the list of links grows as they lead to more. */
    private void gather() {
        for (int i = 0; i < links.size(); i++) {
            ObjectArrayList<Flow> flows = links.get(i).flows;
            if (risingCount + flows.size() > rising.length) {
                rising = Arrays.copyOf(rising, 2 * (risingCount + flows.size()));
            }
            for (int j = 0; j < flows.size(); j++) {
                gather(flows.get(j));
            }
        }
    }

    private void gather(Flow flow) {
        if (flow.gathered) {
            return;
        }
        flow.gathered = true;
        rising[risingCount++] = flow;
        for (Hop hop = flow.hops; hop != null; hop = hop.next) {
            if (hop.link.contended) {
                disturb(hop.link);
                hop.link.risingWeight += hop.weight;
                hop.link.risingFlows++;
            }
        }
    }

    /** One round: stops the flows that top out before any link fills or, if none does, those of the first to fill. */
    private void fill(long now) {
        Link tightest = null;
        double level = Double.POSITIVE_INFINITY;
        for (int i = 0; i < links.size(); i++) {
            Link link = links.get(i);
            if (link.risingFlows > 0 && link.spare < level * link.risingWeight) {
                tightest = link;
                level = link.spare / link.risingWeight;
            }
        }
        if (!stopFlowsBelow(level, now)) {
            stopFlowsOn(requireNonNull(tightest), level, now);
        }
    }

    private boolean stopFlowsBelow(double level, long now) {
        int before = risingCount;
        for (int i = risingCount - 1; i >= 0; i--) {
            Flow flow = rising[i];
            if (flow.rateAlone <= level) {
                flow.runFree(now);
                stop(i, flow.rateAlone);
            }
        }
        return risingCount < before;
    }

    private void stopFlowsOn(Link full, double level, long now) {
        for (int i = risingCount - 1; i >= 0; i--) {
            if (rising[i].crosses(full)) {
                rising[i].runAt(level, full.kind(), now);
                stop(i, level);
            }
        }
    }

    private void stop(int index, double rate) {
        Flow flow = rising[index];
        rising[index] = rising[--risingCount];
        flow.gathered = false;
        for (Hop hop = flow.hops; hop != null; hop = hop.next) {
            if (hop.link.contended) {
                hop.link.spare -= rate * hop.weight;
                hop.link.risingWeight -= hop.weight;
                hop.link.risingFlows--;
            }
        }
    }
}
