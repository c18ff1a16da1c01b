package aicsim.tune;

import aicsim.scenario.Scenario;
import java.util.List;

/**
 * What a search found.
 *
 * @param scenario the matmul as it was given, which is what {@code library} ran
 * @param best up to five, fastest first; the library's choice competes, and wins a tie
 * @param cuts the legal ways to divide the work that were considered; each has several ways to fill its buffers
 * @param pruned the cuts that their lower bound ruled out
 * @param unfinished the cuts that the budget did not reach, or not with every way to fill the buffers
 * @param simulated the tilings that ran
 * @param floorUs no tiling of any cut is faster, simulated or not
 */
public record Tuning(
        Scenario scenario,
        TimedTiling library,
        List<TimedTiling> best,
        int cuts,
        int pruned,
        int unfinished,
        int simulated,
        double floorUs) {
    /** Repeats of one kernel on a real chip differ by about this share. */
    public static final double NEAR_TIE = 0.02;

    /** Whether the trial is so close to the fastest that only the real chip can say which is better. */
    public boolean isNearTie(TimedTiling trial) {
        return trial.timeUs() <= best.get(0).timeUs() * (1 + NEAR_TIE);
    }

    /** How many times as fast as the library's choice the trial is. */
    public double speedup(TimedTiling trial) {
        return library.timeUs() / trial.timeUs();
    }
}
