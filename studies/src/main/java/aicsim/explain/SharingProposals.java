package aicsim.explain;

import static aicsim.explain.Explanation.Who.ARCHITECT;
import static aicsim.explain.Explanation.Who.AUTHOR;

import aicsim.hardware.chip.Chip;
import aicsim.hardware.chip.Figure;
import aicsim.hardware.memory.Resource;
import aicsim.input.Quantity;
import aicsim.kernel.AllowanceKeys;
import aicsim.result.Interference;
import aicsim.result.Result;
import aicsim.result.StreamResult;
import aicsim.scenario.Scenario;
import aicsim.scenario.Scopes;
import aicsim.scenario.StreamSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Other ways to share the chip among streams. Applications can limit cores and give priorities; only an architect could
 * partition HBM or L2.
 */
final class SharingProposals {
    /** A cause that adds less than this share to a latency is left alone. */
    static final double NOTABLE = 0.01;

    private static final double FAVOURED_WEIGHT = 8;

    private SharingProposals() {}

    /** Remedies for what slows one stream, for its largest cause first. */
    static List<Proposal> of(Result study, int victim) {
        StreamResult stream = study.streams().get(victim);
        double leastUs = NOTABLE * stream.meanLatencyUs();
        return stream.interference().map(Interference::addedUs).orElse(Map.of()).entrySet().stream()
                .filter(added -> added.getValue() > leastUs)
                .sorted(Map.Entry.<Resource, Double>comparingByValue().reversed())
                .flatMap(added -> remedies(study, victim, added.getKey()))
                .distinct()
                .toList();
    }

    private static Stream<Proposal> remedies(Result study, int victim, Resource cause) {
        Scenario scenario = study.scenario();
        StreamSpec own = scenario.streams().get(victim);
        String prefix = scenario.scopes().prefixOfStream(victim);
        int highest =
                scenario.streams().stream().mapToInt(StreamSpec::priority).max().orElseThrow();
        Chip chip = scenario.chip();
        return switch (cause) {
            case CORES ->
                Stream.concat(
                        Stream.of(Proposal.of(AUTHOR, prefix + "priority=" + (highest + 1L))),
                        Stream.of(4, 2)
                                .map(parts -> divideCores(
                                        scenario,
                                        victim,
                                        Math.max(1, own.cores().count() / parts))));
            case L2_READ, L2_WRITE ->
                Stream.of(new Proposal(
                        AUTHOR,
                        ofOthers(
                                scenario,
                                victim,
                                other -> "core_limit="
                                        + Math.max(1, other.cores().count() / 2))));
            case L2_CONTENTS ->
                Stream.of(new Proposal(
                        ARCHITECT,
                        ofOthers(
                                scenario,
                                victim,
                                other -> Proposal.setting(
                                        AllowanceKeys.L2_SIZE_LIMIT.name(),
                                        Quantity.CAPACITY,
                                        chip.get(Figure.L2_SIZE) / 4))));
            case HBM ->
                Stream.of(
                        Proposal.of(ARCHITECT, weight(prefix, own.allowance().hbmWeight())),
                        new Proposal(
                                ARCHITECT,
                                ofOthers(
                                        scenario,
                                        victim,
                                        other -> hbmLimit(
                                                "",
                                                chip.get(Figure.BW_HBM)
                                                        / scenario.streams().size()
                                                        / 2))));
            case LINK -> Stream.empty();
        };
    }

    /** The victim takes so many cores, and the others leave as many free. */
    private static Proposal divideCores(Scenario scenario, int victim, int cores) {
        List<String> set = new ArrayList<>(List.of(scenario.scopes().prefixOfStream(victim) + "core_limit=" + cores));
        set.addAll(ofOthers(
                scenario,
                victim,
                other -> "core_limit=" + Math.max(1, other.cores().count() - cores)));
        return new Proposal(AUTHOR, set);
    }

    private static List<String> ofOthers(Scenario scenario, int victim, Function<StreamSpec, String> setting) {
        Scopes scopes = scenario.scopes();
        return IntStream.range(0, scenario.streams().size())
                .filter(other -> other != victim)
                .mapToObj(other -> scopes.prefixOfStream(other)
                        + setting.apply(scenario.streams().get(other)))
                .toList();
    }

    static String weight(String prefix, double present) {
        return Proposal.setting(prefix + AllowanceKeys.HBM_WEIGHT.name(), Quantity.NUMBER, FAVOURED_WEIGHT * present);
    }

    static String hbmLimit(String prefix, double bytesPerSecond) {
        return Proposal.setting(prefix + AllowanceKeys.BW_HBM_LIMIT.name(), Quantity.BANDWIDTH, bytesPerSecond);
    }
}
