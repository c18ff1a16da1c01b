package aicsim.core.link;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The textbook method in real-valued time: at every change, fill all flows again, one bottleneck at a time. */
final class PlainNetwork {
    private record Rate(double bytesPerPico, int limit) {}

    final Map<Probe, Double> ends = new HashMap<>();
    final Map<Probe, Map<Integer, Double>> limits = new HashMap<>();

    /** Of each flow that is in flight at the time of the look. */
    final Map<Probe, Double> sharesLeft = new HashMap<>();

    private final Map<Probe, Double> left = new LinkedHashMap<>();
    private double now;

    PlainNetwork(List<Probe> flows, long lookAt) {
        flows.forEach(flow -> left.put(flow, size(flow)));
        flows.forEach(flow -> limits.put(flow, new TreeMap<>()));
        while (!left.isEmpty()) {
            Map<Probe, Rate> rates = fill();
            if (now == lookAt) {
                rates.keySet().forEach(flow -> sharesLeft.put(flow, left.get(flow) / size(flow)));
            }
            advance(rates, Math.min(later(lookAt), nextChange(rates)));
        }
    }

    private double nextChange(Map<Probe, Rate> rates) {
        double next = Double.POSITIVE_INFINITY;
        for (Probe flow : left.keySet()) {
            Rate rate = rates.get(flow);
            next = Math.min(next, rate == null ? (double) flow.start : now + left.get(flow) / rate.bytesPerPico());
            next = Math.min(next, later(flow.easedAt));
        }
        return next;
    }

    private double later(long time) {
        return time > now ? (double) time : Double.POSITIVE_INFINITY;
    }

    private void advance(Map<Probe, Rate> rates, double next) {
        rates.forEach((flow, rate) -> {
            limits.get(flow).merge(rate.limit(), next - now, Double::sum);
            if (left.merge(flow, -rate.bytesPerPico() * (next - now), Double::sum) < 1e-3) {
                left.remove(flow);
                ends.put(flow, next);
            }
        });
        now = next;
    }

    private Map<Probe, Rate> fill() {
        Map<Probe, Rate> rates = new HashMap<>();
        Map<Link, Double> loads = new HashMap<>();
        List<Probe> rising = new ArrayList<>(left.keySet());
        rising.removeIf(flow -> flow.start > now);
        Map<Probe, Double> paces = paces(rising);
        while (!rising.isEmpty()) {
            Map<Link, Double> weights = new LinkedHashMap<>();
            rising.forEach(flow -> addLoad(weights, flow, paces.get(flow)));
            Rate lowest = new Rate(Double.POSITIVE_INFINITY, Flow.OWN_LIMIT);
            List<Probe> stopped = List.of();
            for (Probe flow : rising) {
                if (cap(flow) / paces.get(flow) < lowest.bytesPerPico()) {
                    lowest = new Rate(cap(flow) / paces.get(flow), Flow.OWN_LIMIT);
                    stopped = List.of(flow);
                }
            }
            for (Link link : weights.keySet()) {
                double level = (link.capacity - loads.getOrDefault(link, 0.0)) / weights.get(link);
                if (level < lowest.bytesPerPico()) {
                    lowest = new Rate(level, link.kind());
                    stopped = rising.stream()
                            .filter(flow -> flow.bytes.containsKey(link))
                            .toList();
                }
            }
            for (Probe flow : stopped) {
                rates.put(flow, new Rate(lowest.bytesPerPico() * paces.get(flow), lowest.limit()));
                addLoad(loads, flow, rates.get(flow).bytesPerPico());
            }
            rising.removeAll(stopped);
        }
        return rates;
    }

    /** A favour counts on a link that could not carry all its flows at the rates that they would have alone. */
    private Map<Probe, Double> paces(List<Probe> flows) {
        Map<Link, Double> demands = new HashMap<>();
        for (Probe flow : flows) {
            double alone = cap(flow);
            for (Link link : flow.bytes.keySet()) {
                alone = Math.min(alone, link.capacity * size(flow) / flow.bytes.get(link));
            }
            addLoad(demands, flow, alone);
        }
        Map<Probe, Double> paces = new HashMap<>();
        for (Probe flow : flows) {
            paces.put(flow, 1.0);
            flow.favours.forEach((link, times) ->
                    paces.merge(flow, demands.get(link) > 1.000001 * link.capacity ? times : 1, (a, b) -> a * b));
        }
        return paces;
    }

    private double cap(Probe flow) {
        return size(flow) / (now >= flow.easedAt ? flow.leastPicos / 2 : flow.leastPicos);
    }

    private static void addLoad(Map<Link, Double> loads, Probe flow, double rate) {
        flow.bytes.forEach((link, bytes) -> loads.merge(link, rate * bytes / size(flow), Double::sum));
    }

    private static double size(Probe flow) {
        return Collections.max(flow.bytes.values());
    }
}
