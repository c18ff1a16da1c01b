package aicsim.tune;

import aicsim.scenario.Scenario;
import java.util.List;

/**
 * What a search found.
 *
 * @param scenario the matmul as it was given, which is what {@code library} ran
 * @param best up to five, fastest first; the library's choice competes, and wins a tie
 * @param partitions the legal ways to divide the work that were considered; each has several buffer layouts
 * @param pruned the partitions that their lower bound ruled out
 * @param unfinished the partitions that the budget did not reach, or not with every buffer layout
 * @param simulated the tilings that ran
 * @param lowerBoundUs no tiling of any partition is faster, simulated or not
 */
public record Tuning(
        Scenario scenario,
        TimedTiling library,
        List<TimedTiling> best,
        int partitions,
        int pruned,
        int unfinished,
        int simulated,
        double lowerBoundUs) {
    /** Repeats of one kernel on a real chip differ by about this share. */
    public static final double NEAR_TIE = 0.02;

    /** Whether the tiling is so close to the fastest that only the real chip can say which is better. */
    public boolean isNearTie(TimedTiling timed) {
        return timed.timeUs() <= best.get(0).timeUs() * (1 + NEAR_TIE);
    }

    /** How many times as fast as the library's choice the tiling is. */
    public double speedup(TimedTiling timed) {
        return library.timeUs() / timed.timeUs();
    }
}
