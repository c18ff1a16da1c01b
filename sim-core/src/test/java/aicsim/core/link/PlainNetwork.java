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
        while (!rising.isEmpty()) {
            Map<Link, Double> weights = new LinkedHashMap<>();
            rising.forEach(flow -> addLoad(weights, flow, 1));
            Rate lowest = new Rate(Double.POSITIVE_INFINITY, Flow.OWN_LIMIT);
            List<Probe> stopped = List.of();
            for (Probe flow : rising) {
                if (cap(flow) < lowest.bytesPerPico()) {
                    lowest = new Rate(cap(flow), Flow.OWN_LIMIT);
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
                rates.put(flow, lowest);
                addLoad(loads, flow, lowest.bytesPerPico());
            }
            rising.removeAll(stopped);
        }
        return rates;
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
