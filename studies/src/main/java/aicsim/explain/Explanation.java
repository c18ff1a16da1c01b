package aicsim.explain;

import aicsim.hardware.chip.Limit;
import aicsim.result.CriticalPath;
import aicsim.scenario.Scenario;
import java.util.List;
import java.util.Map;

/**
 * What {@code --explain} finds.
 *
 * @param given the scenario as it stands
 * @param whatIf the best first
 * @param restsOn the assumptions that move the goal's figure by more than {@link Assumptions#NOTABLE}, the one that moves it most first
 */
public record Explanation(
        Scenario scenario, Goal goal, Rerun given, CriticalPath path, List<WhatIf> whatIf, List<Assumption> restsOn) {
    /** Who is free to make a change. */
    public enum Who {
        AUTHOR,
        ARCHITECT
    }

    /**
     * A change that was replayed.
     *
     * @param change in short; its rerun may set more, to keep the op from choosing other keys anew
     */
    public record WhatIf(Who who, List<String> change, Rerun rerun) {}

    /**
     * A key of the chip that nothing confirms.
     *
     * @param reruns with its lowest plausible value and its highest, or with the other choice
     */
    public record Assumption(String key, String value, String source, List<Rerun> reruns) {}

    /** The share of each cause in the kernels behind the goal's figure, the largest first. */
    public Map<Limit, Double> causes() {
        return Goal.causesIn(goal.work(path));
    }

    /** The share of the goal's figure that a rerun saves. */
    public double gain(Rerun rerun) {
        return rerun.gainOver(given);
    }
}
