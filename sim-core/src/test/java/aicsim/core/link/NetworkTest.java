package aicsim.core.link;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import aicsim.core.Event;
import aicsim.core.Phase;
import aicsim.core.Picos;
import aicsim.core.Simulator;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** Capacities here are in bytes per picosecond, so that times can be worked out by eye. */
class NetworkTest {
    private static final class Probe extends Flow {
        final Map<Link, Double> bytes = new LinkedHashMap<>();
        final Map<Integer, Long> limits = new TreeMap<>();
        long start;
        long end;

        Probe over(Link link, double amount) {
            bytes.put(link, amount);
            cross(link, amount);
            return this;
        }

        @Override
        protected void delivered(long now) {
            end = now;
        }

        @Override
        protected void limitedBy(int linkKind, long picos) {
            limits.merge(linkKind, picos, Long::sum);
        }
    }

    private static Link link(int kind, double bytesPerPico) {
        return new Link(kind, bytesPerPico * Picos.PER_SECOND);
    }

    private static void run(List<Probe> flows) {
        Simulator simulator = new Simulator();
        Network network = new Network(simulator);
        for (int i = 0; i < flows.size(); i++) {
            Probe flow = flows.get(i);
            simulator.schedule(new Event(Phase.BEGIN, i, () -> network.start(flow)), flow.start);
        }
        simulator.run();
    }

    @Test
    void aFlowHeldToTenElsewhereLeavesNinetyOfAHundredToItsNeighbour() {
        Link shared = link(1, 100);
        Probe held = new Probe().over(shared, 90_000).over(link(2, 10), 90_000);
        Probe neighbour = new Probe().over(shared, 90_000);
        run(List.of(held, neighbour));
        assertThat(neighbour.end).isEqualTo(90_000 / 90);
        assertThat(held.end).isEqualTo(90_000 / 10);
        assertThat(held.limits).containsEntry(2, 9_000L);
        assertThat(neighbour.limits).containsEntry(1, 1_000L);
    }

    @Test
    void aFlowSpeedsUpWhenItsNeighbourEnds() {
        // Both get 50 until the short one ends at 20; the other has 2000 left, at 100.
        Link shared = link(1, 100);
        Probe brief = new Probe().over(shared, 1000);
        Probe lasting = new Probe().over(shared, 3000);
        run(List.of(brief, lasting));
        assertThat(List.of(brief.end, lasting.end)).containsExactly(20L, 40L);
    }

    @Test
    void aFlowLoadsEachLinkByItsOwnBytes() {
        // At a common rate r, the narrow link carries r + r / 4 = 50, so r = 40.
        Link narrow = link(1, 50);
        Probe whole = new Probe().over(narrow, 4000);
        Probe quarter = new Probe().over(link(2, 100), 4000).over(narrow, 1000);
        run(List.of(whole, quarter));
        assertThat(List.of(whole.end, quarter.end)).containsExactly(100L, 100L);
    }

    @Test
    void anEmptyFlowEnds() {
        Probe empty = new Probe().over(link(1, 1), 0);
        run(List.of(empty));
        assertThat(empty.end).isEqualTo(1);
    }

    @Property(seed = "1", tries = 300)
    void agreesWithFillingEveryFlowFromScratchAndNeverExceedsACapacity(@ForAll long seed) {
        Random random = new Random(seed);
        List<Link> links = IntStream.range(0, 5)
                .mapToObj(i -> link(1, 0.1 + random.nextDouble()))
                .toList();
        List<Probe> flows = new ArrayList<>();
        for (int count = 1 + random.nextInt(12); count > 0; count--) {
            Probe flow = new Probe();
            flow.start = random.nextInt(4) * 50_000_000L;
            random.ints(1 + random.nextInt(3), 0, links.size())
                    .distinct()
                    .forEach(i -> flow.over(links.get(i), 1e7 + random.nextInt(50_000_000)));
            flows.add(flow);
        }
        run(flows);

        Map<Probe, Double> expected = referenceEnds(flows);
        for (Probe flow : flows) {
            assertThat((double) flow.end).isCloseTo(expected.get(flow), within(100.0));
            assertThat(flow.limits.values().stream().mapToLong(picos -> picos).sum())
                    .isEqualTo(flow.end - flow.start);
        }
        for (Link link : links) {
            for (Probe first : flows) {
                for (Probe last : flows) {
                    double carried = flows.stream()
                            .filter(flow -> flow.start >= first.start && flow.end <= last.end)
                            .mapToDouble(flow -> flow.bytes.getOrDefault(link, 0.0))
                            .sum();
                    assertThat(carried)
                            .isLessThanOrEqualTo(link.capacity * (double) Math.max(0, last.end - first.start) + 1e-3);
                }
            }
        }
    }

    /** The textbook method in real-valued time: at every start and end, fill all flows again. */
    private static Map<Probe, Double> referenceEnds(List<Probe> flows) {
        Map<Probe, Double> left = new LinkedHashMap<>();
        flows.forEach(flow -> left.put(flow, size(flow)));
        Map<Probe, Double> ends = new HashMap<>();
        for (double now = 0; !left.isEmpty(); ) {
            double time = now;
            Map<Probe, Double> rates = fill(
                    left.keySet().stream().filter(flow -> flow.start <= time).toList());
            double next = left.keySet().stream()
                    .mapToDouble(
                            flow -> flow.start > time ? (double) flow.start : time + left.get(flow) / rates.get(flow))
                    .min()
                    .orElseThrow();
            rates.forEach((flow, rate) -> {
                if (left.merge(flow, -rate * (next - time), Double::sum) < 1e-3) {
                    left.remove(flow);
                    ends.put(flow, next);
                }
            });
            now = next;
        }
        return ends;
    }

    private static Map<Probe, Double> fill(List<Probe> flows) {
        Map<Probe, Double> rates = new HashMap<>();
        while (rates.size() < flows.size()) {
            List<Probe> rising =
                    flows.stream().filter(flow -> !rates.containsKey(flow)).toList();
            ToDoubleFunction<Link> level = link -> (link.capacity
                            - rates.keySet().stream()
                                    .mapToDouble(flow -> rates.get(flow) * weight(flow, link))
                                    .sum())
                    / rising.stream().mapToDouble(flow -> weight(flow, link)).sum();
            Link tightest = rising.stream()
                    .flatMap(flow -> flow.bytes.keySet().stream())
                    .min(Comparator.comparingDouble(level))
                    .orElseThrow();
            double rate = level.applyAsDouble(tightest);
            rising.stream().filter(flow -> flow.bytes.containsKey(tightest)).forEach(flow -> rates.put(flow, rate));
        }
        return rates;
    }

    private static double size(Probe flow) {
        return Collections.max(flow.bytes.values());
    }

    private static double weight(Probe flow, Link link) {
        return flow.bytes.getOrDefault(link, 0.0) / size(flow);
    }
}
