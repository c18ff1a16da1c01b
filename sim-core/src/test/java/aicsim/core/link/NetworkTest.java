package aicsim.core.link;

import static aicsim.core.link.Probe.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import aicsim.core.Picos;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.statistics.Statistics;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.Test;

/** Capacities here are in bytes per picosecond, so that times can be worked out by eye. */
class NetworkTest {
    /** The network rounds every end up to a picosecond, which adds up over flows that take tens of millions. */
    private static final Offset<Double> ROUNDING = within(100.0);

    private static Link link(int kind, double bytesPerPico) {
        return new Link(kind, bytesPerPico * Picos.PER_SECOND);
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
    void aFavouredFlowGetsItsMultipleOfAFullLinkAndNothingMoreOfAnother() {
        // 75 and 25 until the first ends at 40; the other has 2000 left, at 100.
        Link shared = link(1, 100);
        Probe favoured = new Probe().favouredBy(shared, 3000, 3);
        Probe plain = new Probe().over(shared, 3000);
        run(List.of(favoured, plain));
        assertThat(List.of(favoured.end, plain.end)).containsExactly(40L, 60L);

        Link roomy = link(2, 1000);
        Probe idle = new Probe().favouredBy(roomy, 3000, 3).over(shared, 3000);
        Probe equal = new Probe().over(roomy, 3000).over(shared, 3000);
        run(List.of(idle, equal));
        assertThat(List.of(idle.end, equal.end)).containsExactly(60L, 60L);
    }

    @Test
    void anEmptyFlowEnds() {
        Probe empty = new Probe().over(link(1, 1), 0);
        run(List.of(empty));
        assertThat(empty.end).isEqualTo(1);
    }

    @Test
    void aCrowdOnOneLinkRidesOneClock() {
        // With k flows left each gets 1 / k, so the next 100 bytes of each take 100 k.
        Link shared = link(1, 1);
        List<Probe> flows = IntStream.rangeClosed(1, 1000)
                .mapToObj(i -> new Probe().over(shared, 100 * i))
                .toList();
        run(flows, 1, network -> assertThat(shared.clock.riders.size()).isEqualTo(1000));
        long end = 0;
        for (int i = 0; i < 1000; i++) {
            end += 100L * (1000 - i);
            assertThat(flows.get(i).end).isEqualTo(end);
            assertThat(flows.get(i).limits).containsExactly(Map.entry(1, end));
        }
    }

    @Test
    void aRiderIsHeldToItsOwnCapOnceTheCrowdHasGone() {
        // Ten flows get 10 each until nine end at 100. The last has 3000 left, and its cap is 20.
        Link shared = link(1, 100);
        Probe capped = new Probe().over(shared, 4000).takingAtLeast(200);
        run(Stream.concat(Stream.generate(() -> new Probe().over(shared, 1000)).limit(9), Stream.of(capped))
                .toList());
        assertThat(capped.limits).isEqualTo(Map.of(1, 100L, Flow.OWN_LIMIT, 150L));
    }

    /** A chip in small: one or two wide links and a narrow one for each core, with hits, misses, caps and favours. */
    @Property(seed = "2", tries = 150)
    void crowdsGetTheRatesAndTheLimitsOfFillingFromScratch(@ForAll long seed) {
        Random random = new Random(seed);
        List<Link> wide = List.of(link(1, 1 + random.nextDouble()), link(2, 1 + 3 * random.nextDouble()));
        boolean hasFavourites = random.nextBoolean();
        double[] useOfWide = {random.nextBoolean() ? 1 : 0.8, random.nextBoolean() ? 0 : random.nextDouble()};
        List<Link> narrow = IntStream.range(0, 4 + random.nextInt(30))
                .mapToObj(core -> link(3 + core, 0.1 + 0.4 * random.nextDouble()))
                .toList();
        List<Probe> flows = new ArrayList<>();
        for (int count = 12 + random.nextInt(40); count > 0; count--) {
            double bytes = 1e7 * (1 + 4 * random.nextDouble());
            Probe flow = new Probe().from(random.nextInt(20) * 20_000_000L);
            flow.over(narrow.get(random.nextInt(narrow.size())), bytes);
            for (int i = 0; i < wide.size(); i++) {
                if (random.nextDouble() < useOfWide[i]) {
                    double times = hasFavourites ? 0.25 + 4 * random.nextDouble() : 1;
                    flow.favouredBy(wide.get(i), bytes * (0.3 + 1.5 * random.nextDouble()), times);
                }
            }
            if (random.nextBoolean()) {
                flow.takingAtLeast(bytes / (0.03 + 0.3 * random.nextDouble()));
                flow.easedAt = flow.start + 1 + random.nextInt(400_000_000);
            }
            flows.add(flow);
        }
        boolean rode = assertAgreesWithPlainNetwork(flows, 350_000_001L);
        Statistics.collect(rode);
        Statistics.coverage(cases -> cases.check(true).percentage(share -> share > 50));
    }

    @Property(seed = "1", tries = 300)
    void agreesWithFillingEveryFlowFromScratchAndNeverExceedsACapacity(@ForAll long seed) {
        Random random = new Random(seed);
        List<Link> links = IntStream.range(0, 5)
                .mapToObj(i -> link(1 + i, 0.1 + random.nextDouble()))
                .toList();
        List<Probe> flows = new ArrayList<>();
        for (int count = 1 + random.nextInt(24); count > 0; count--) {
            Probe flow = new Probe();
            flow.start = random.nextInt(4) * 50_000_000L;
            random.ints(1 + random.nextInt(3), 0, links.size())
                    .distinct()
                    .forEach(i -> flow.over(links.get(i), 1e7 + random.nextInt(50_000_000)));
            flows.add(flow);
        }
        assertAgreesWithPlainNetwork(flows, 100_000_001L);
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

    /** Says whether any flow rode a clock at the time of the look. */
    private static boolean assertAgreesWithPlainNetwork(List<Probe> flows, long lookAt) {
        PlainNetwork plain = new PlainNetwork(flows, lookAt);
        AtomicBoolean rode = new AtomicBoolean();
        run(flows, lookAt, network -> {
            assertThat(network.inFlight()).containsExactlyInAnyOrderElementsOf(plain.sharesLeft.keySet());
            plain.sharesLeft.forEach(
                    (flow, share) -> assertThat(flow.shareLeft(lookAt)).isCloseTo(share, within(1e-5)));
            rode.set(flows.stream().anyMatch(flow -> flow.clock != null));
        });
        for (Probe flow : flows) {
            assertThat((double) flow.end).isCloseTo(plain.ends.get(flow), ROUNDING);
            plain.limits.get(flow).forEach((kind, picos) -> assertThat((double) flow.limits.getOrDefault(kind, 0L))
                    .isCloseTo(picos, ROUNDING));
            assertThat(flow.limits.values().stream().mapToLong(picos -> picos).sum())
                    .isEqualTo(flow.end - flow.start);
        }
        return rode.get();
    }
}
