package aicsim.explain;

import static aicsim.hardware.chip.Limit.CORE_MISS;
import static aicsim.hardware.chip.Limit.CORE_PORT;
import static aicsim.hardware.chip.Limit.CUBE;
import static aicsim.hardware.chip.Limit.FLAGS;
import static aicsim.hardware.chip.Limit.HBM;
import static aicsim.hardware.chip.Limit.HBM_LIMIT;
import static aicsim.hardware.chip.Limit.ISSUE;
import static aicsim.hardware.chip.Limit.L2_READ;
import static aicsim.hardware.chip.Limit.L2_WRITE;
import static aicsim.hardware.chip.Limit.LATENCY;
import static aicsim.hardware.chip.Limit.LAUNCH;
import static aicsim.hardware.chip.Limit.MTE1;
import static aicsim.hardware.chip.Limit.SCALAR;
import static aicsim.hardware.chip.Limit.SHARED_MISS;
import static aicsim.hardware.chip.Limit.SHORT_TRANSFERS;
import static aicsim.hardware.chip.Limit.VECTOR;
import static aicsim.hardware.chip.Limit.VECTOR_SCALAR;

import aicsim.explain.Explanation.Who;
import aicsim.hardware.chip.Limit;
import aicsim.kernel.Knob;
import aicsim.result.CriticalPath;
import aicsim.result.CriticalPath.Part;
import aicsim.scenario.Address;
import aicsim.scenario.Scenario;
import aicsim.scenario.Tweak;
import aicsim.scenario.Tweaks;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.stream.Stream;

/** Turns of the kernels' {@link Knob}s, in the order of how much of the critical path each could ease. */
final class KernelProposals {
    /** Only the kernels that take the most time are looked at. */
    private static final int MOST_KERNELS = 4;

    /** What a knob's next value promises, as a share of what the one before did. */
    private static final double NEXT_VALUE = 0.6;

    /** A knob that could ease less of the time than this is not tried. */
    private static final double LEAST_PROMISE = 0.01;

    /** These let stages overlap, and so could hide all causes behind the largest. */
    static final Set<String> OVERLAPS =
            Set.of("lookahead", "l1_buffers", "l0_buffers", "l0c_buffers", "ub_buffers", "unit_flag");

    /** What some knobs ease. One that is not listed, such as a program's parameter, could ease anything. */
    static final Map<Set<String>, Set<Limit>> EASES = Map.of(
            Set.of("order", "bypass"),
            EnumSet.of(HBM, HBM_LIMIT, CORE_MISS, SHARED_MISS),
            Set.of("format_b", "nd2nz"),
            EnumSet.of(HBM, CORE_MISS, SHARED_MISS, CORE_PORT, L2_READ, L2_WRITE),
            Set.of("l1_ka", "l1_kb", "full_load"),
            EnumSet.of(CORE_MISS, SHARED_MISS, CORE_PORT, L2_READ, LATENCY),
            Set.of("split_k", "split_kv", "tail_split", "vector_cores"),
            EnumSet.of(CUBE, VECTOR, MTE1, CORE_MISS, SHARED_MISS, CORE_PORT, L2_READ, VECTOR_SCALAR, Limit.CORE_LINK),
            Set.of("base_m", "base_n", "block_q", "block_kv"),
            EnumSet.of(CUBE, MTE1, CORE_MISS, CORE_PORT, L2_READ, L2_WRITE, SCALAR, FLAGS),
            Set.of("base_k", "tile_elements", "tile_rows", "tile_columns"),
            EnumSet.of(MTE1, LATENCY, SHORT_TRANSFERS, ISSUE, FLAGS, VECTOR_SCALAR));

    /** The turns of one knob that have not been proposed yet. They are planned only when it is their turn. */
    private record Turns(double promise, int position, Tweaks tweaks, String prefix, Knob knob) {
        Turns rest(double left) {
            List<String> values = knob.others();
            return new Turns(promise * left, position, tweaks, prefix, knob.among(values.subList(1, values.size())));
        }
    }

    private KernelProposals() {}

    /** At most so many. */
    static List<Proposal> of(Scenario scenario, List<Part> work, int most) {
        Queue<Turns> queue = new PriorityQueue<>(
                Comparator.comparingDouble((Turns turns) -> -turns.promise).thenComparingInt(Turns::position));
        Goal.shares(CriticalPath.totalUs(work, Part::site)).entrySet().stream()
                .limit(MOST_KERNELS)
                .forEach(share ->
                        share.getKey().ifPresent(site -> offer(queue, scenario, work, site, share.getValue())));
        Map<List<String>, Proposal> sets = new LinkedHashMap<>();
        while (sets.size() < most && !queue.isEmpty() && queue.element().promise >= LEAST_PROMISE) {
            Turns turns = queue.remove();
            Knob knob = turns.knob;
            List<String> values = knob.others();
            if (!values.isEmpty()) {
                Optional<Tweak> tweak = turns.tweaks
                        .turn(turns.tweaks.asGiven().kernel(), knob.among(values.subList(0, 1)))
                        .findFirst();
                List<String> change = List.of(turns.prefix + knob.key() + "=" + values.get(0));
                tweak.ifPresent(found -> sets.putIfAbsent(found.set(), naming(change, found.set())));
                queue.add(turns.rest(tweak.isPresent() ? NEXT_VALUE : 1));
            }
        }
        return List.copyOf(sets.values());
    }

    /** The settings name the change even where it would follow from the others. */
    private static Proposal naming(List<String> change, List<String> set) {
        return new Proposal(
                Who.AUTHOR,
                change,
                Stream.concat(change.stream(), set.stream()).distinct().toList());
    }

    private static void offer(Queue<Turns> queue, Scenario scenario, List<Part> work, Address site, double share) {
        List<Part> own = work.stream()
                .filter(part -> part.site().equals(Optional.of(site)))
                .toList();
        Map<Limit, Double> causes = Goal.causesIn(own);
        Tweaks tweaks = new Tweaks(scenario, site, Set.of());
        String prefix = scenario.scopes().prefixOfKernel(site);
        for (Knob knob : tweaks.asGiven().kernel().knobs()) {
            Knob useful = OVERLAPS.contains(knob.key()) ? raised(knob) : knob;
            queue.add(new Turns(share * promise(knob.key(), causes), queue.size(), tweaks, prefix, useful));
        }
    }

    /** Without the values that would overlap less. They are flags or numbers. */
    private static Knob raised(Knob knob) {
        Comparator<String> order = Comparator.comparing((String value) -> !value.equals("false"))
                .thenComparingInt(String::length)
                .thenComparing(Comparator.naturalOrder());
        return knob.among(knob.others().stream()
                .filter(value -> order.compare(value, knob.present()) > 0)
                .toList());
    }

    private static double promise(String key, Map<Limit, Double> shares) {
        if (OVERLAPS.contains(key)) {
            return shares.entrySet().stream()
                    .filter(share -> share.getKey() != LAUNCH)
                    .skip(1)
                    .map(share -> 2 * share.getValue())
                    .reduce(0.0, Double::sum);
        }
        return EASES.entrySet().stream()
                .filter(eases -> eases.getKey().contains(key))
                .findAny()
                .map(eases -> eases.getValue().stream()
                        .map(cause -> shares.getOrDefault(cause, 0.0))
                        .reduce(0.0, Double::sum))
                .orElse(1.0);
    }
}
