package aicsim.explain;

import aicsim.explain.Explanation.Assumption;
import aicsim.hardware.chip.Chip;
import aicsim.hardware.chip.ChipKeys;
import aicsim.hardware.chip.CollectiveConstants;
import aicsim.hardware.chip.Constant;
import aicsim.hardware.chip.Figure;
import aicsim.hardware.chip.L2Sharing;
import aicsim.hardware.chip.Parameter;
import aicsim.hardware.chip.Timing;
import aicsim.input.Names;
import aicsim.scenario.Overrides;
import aicsim.scenario.Scenario;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Finds the assumed keys of a chip that an answer rests on. Most do not matter, so constants are tried in groups: all at
 * their slow ends, and all at their fast ends. Only a group that moves the figure is halved and tried again.
 *
 * @param replay gives a rerun for each list of settings, unless that is refused
 */
public record Assumptions(Rerun given, Function<List<List<String>>, List<Optional<Rerun>>> replay) {
    /** The share by which a key must move the figure to be named. */
    public static final double NOTABLE = 0.03;

    /** A group is halved at a smaller move than that, since its members may partly undo each other. */
    private static final double SUSPECT = 0.02;

    /** @param settings at its lowest and highest value, without one that is its own; or at its other choice */
    private record Doubt(String key, String value, List<String> settings, List<String> slow, List<String> fast) {}

    /** Of the constants, only those that the run has used can matter. */
    List<Assumption> thatMatter(Scenario scenario, Set<Parameter> used) {
        Chip chip = scenario.chip();
        List<Doubt> alone = new ArrayList<>();
        List<Doubt> grouped = new ArrayList<>();
        for (Parameter parameter : Parameter.all()) {
            if (chip.isAssumed(parameter.key()) && mayMatter(parameter, scenario, used)) {
                (parameter instanceof Figure ? alone : grouped).add(doubt(chip, parameter));
            }
        }
        if (chip.isAssumed(ChipKeys.L2_SHARING.name())) {
            alone.add(ofSharing(chip));
        }
        List<List<String>> groups = new ArrayList<>();
        alone.forEach(doubt -> doubt.settings.forEach(setting -> groups.add(List.of(setting))));
        groups.add(grouped.stream().flatMap(doubt -> doubt.slow.stream()).toList());
        groups.add(grouped.stream().flatMap(doubt -> doubt.fast.stream()).toList());
        Map<String, Optional<Rerun>> reruns = narrow(groups);

        List<Doubt> notable = Stream.concat(alone.stream(), grouped.stream())
                .filter(doubt -> move(rerunsOf(doubt, reruns)) > NOTABLE)
                .toList();
        reruns.putAll(narrow(notable.stream()
                .flatMap(doubt -> doubt.settings.stream())
                .filter(setting -> !reruns.containsKey(setting))
                .map(List::of)
                .toList()));
        return notable.stream()
                .map(doubt -> new Assumption(doubt.key, doubt.value, chip.source(doubt.key), rerunsOf(doubt, reruns)))
                .sorted(Comparator.comparingDouble(assumption -> -move(assumption.reruns())))
                .toList();
    }

    /** The reruns of all settings that came to be tried alone. */
    private Map<String, Optional<Rerun>> narrow(List<List<String>> groups) {
        List<List<String>> filled =
                groups.stream().filter(group -> !group.isEmpty()).toList();
        Map<String, Optional<Rerun>> singles = new HashMap<>();
        List<List<String>> halves = new ArrayList<>();
        List<Optional<Rerun>> reruns = replay.apply(filled);
        for (int i = 0; i < filled.size(); i++) {
            List<String> group = filled.get(i);
            if (group.size() == 1) {
                singles.put(group.get(0), reruns.get(i));
            } else if (reruns.get(i)
                    .map(rerun -> move(List.of(rerun)) > SUSPECT)
                    .orElse(true)) {
                halves.add(group.subList(0, group.size() / 2));
                halves.add(group.subList(group.size() / 2, group.size()));
            }
        }
        if (!halves.isEmpty()) {
            singles.putAll(narrow(halves));
        }
        return singles;
    }

    private double move(List<Rerun> reruns) {
        return reruns.stream()
                .mapToDouble(rerun -> Math.abs(rerun.gainOver(given)))
                .max()
                .orElse(0);
    }

    private static List<Rerun> rerunsOf(Doubt doubt, Map<String, Optional<Rerun>> reruns) {
        return doubt.settings.stream()
                .flatMap(setting -> reruns.getOrDefault(setting, Optional.empty()).stream())
                .toList();
    }

    private static boolean mayMatter(Parameter parameter, Scenario scenario, Set<Parameter> used) {
        if (parameter instanceof Constant) {
            return used.contains(parameter);
        }
        if (parameter == Figure.BW_LINK || parameter == Figure.BW_LINK_PAIR || parameter == Figure.LINK_LATENCY_NS) {
            return used.contains(CollectiveConstants.LAUNCH_US) || scenario.timing() == Timing.IDEAL;
        }
        return parameter != Figure.LINK_RANKS;
    }

    private static Doubt doubt(Chip chip, Parameter parameter) {
        double value = chip.get(parameter);
        Constant.Bounds range = parameter.plausible(value);
        List<String> low = range.min() < value ? List.of(Proposal.setting(parameter, range.min())) : List.of();
        List<String> high = range.max() > value ? List.of(Proposal.setting(parameter, range.max())) : List.of();
        boolean moreIsFaster = parameter instanceof Constant constant && constant.speedsUp();
        return new Doubt(
                parameter.key(),
                parameter.quantity().format(value),
                Stream.concat(low.stream(), high.stream()).toList(),
                moreIsFaster ? low : high,
                moreIsFaster ? high : low);
    }

    private static Doubt ofSharing(Chip chip) {
        String key = ChipKeys.L2_SHARING.name();
        L2Sharing other = chip.l2Sharing() == L2Sharing.SLICED ? L2Sharing.POOLED : L2Sharing.SLICED;
        return new Doubt(
                key,
                Names.of(chip.l2Sharing()),
                List.of(Overrides.CHIP_PREFIX + key + "=" + Names.of(other)),
                List.of(),
                List.of());
    }
}
