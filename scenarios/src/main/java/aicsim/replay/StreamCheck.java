package aicsim.replay;

import java.util.Arrays;
import java.util.List;

/**
 * Judges the paces of one stream's kernels by simulated executions that they have not yet learned from. The errors of a
 * round, in which each kernel ran once, are added up first: it is their sum that a request feels.
 */
final class StreamCheck {
    /** The rounds between two checks. */
    static final int ROUNDS = 8;

    /** The first check has no fit to judge, and the second no measure of chance. */
    static final int CHECKS_BEFORE_TRUST = 3;

    /** The standard error that is allowed in a mean latency. */
    private static final double TOLERANCE = 0.007;

    /** So many standard errors are more than chance. */
    private static final double SIGNIFICANT = 3;

    /** The spread of errors is that of about so many recent rounds. */
    private static final int MEMORY = 32;

    /** By how much some executions took longer than predicted, and how long they took. */
    private record Score(double errorPicos, double picos) {
        static final Score NONE = new Score(0, 0);

        Score plus(Score other) {
            return new Score(errorPicos + other.errorPicos, picos + other.picos);
        }

        double error() {
            return picos == 0 ? 0 : Math.abs(errorPicos) / picos;
        }
    }

    private final List<Pace> paces;
    private final int[] learnedSinceCheck;
    private int pacesDue;
    private int lastKernel;
    private Score round = Score.NONE;
    private Score sinceCheck = Score.NONE;
    private Score sinceFirstTrust = Score.NONE;

    /** Of a round's error, and of its time. */
    private double meanSquare;

    private double meanPicos;

    /** How many the paces rest on. */
    private double rounds;

    /** The standard error of the next check. */
    private double chance;

    private int checks;
    private boolean passed;

    StreamCheck(List<Pace> paces) {
        this.paces = paces;
        this.learnedSinceCheck = new int[paces.size()];
    }

    /** Scores an execution and learns from it. Says whether each kernel has had its rounds, and so a check is due. */
    boolean observe(int kernel, Solo solo, double[] exposurePicos, StepOutcome outcome) {
        Pace pace = paces.get(kernel);
        if (checks > 0) {
            score(kernel, new Score(pace.surprisePicos(solo, exposurePicos), (double) outcome.picos()));
        }
        pace.learn(solo, exposurePicos, outcome);
        return ++learnedSinceCheck[kernel] == ROUNDS && ++pacesDue == paces.size();
    }

    /** Fits the paces anew, and says whether they had held. If not, what they knew before counts for less. */
    boolean check() {
        passed = ++checks < CHECKS_BEFORE_TRUST || sinceCheck.error() <= Math.max(TOLERANCE, SIGNIFICANT * chance);
        if (!passed) {
            paces.forEach(Pace::doubt);
            rounds *= Pace.DOUBT;
        }
        paces.forEach(Pace::fit);
        chance = standardError(ROUNDS);
        sinceFirstTrust = checks < CHECKS_BEFORE_TRUST ? Score.NONE : sinceFirstTrust.plus(sinceCheck);
        sinceCheck = Score.NONE;
        pacesDue = 0;
        Arrays.fill(learnedSinceCheck, 0);
        return passed;
    }

    /** Whether the last check found no fault. */
    boolean isSound() {
        return passed && checks >= CHECKS_BEFORE_TRUST;
    }

    /** @param sensitivity how many times an error in the kernels' times shows in a latency */
    boolean isTrusted(double sensitivity) {
        return isSound() && sensitivity * standardError(rounds + ROUNDS) <= TOLERANCE;
    }

    /** Of the sum of all predicted times, from the first check that could lead to a gap. */
    double error() {
        return sinceFirstTrust.error();
    }

    private void score(int kernel, Score score) {
        if (kernel <= lastKernel && round.picos > 0) {
            double weight = 1 / Math.min(++rounds, MEMORY);
            meanSquare += weight * (round.errorPicos * round.errorPicos - meanSquare);
            meanPicos += weight * (round.picos - meanPicos);
            round = Score.NONE;
        }
        lastKernel = kernel;
        round = round.plus(score);
        sinceCheck = sinceCheck.plus(score);
    }

    private double standardError(double count) {
        return meanPicos == 0 ? 0 : Math.sqrt(meanSquare / count) / meanPicos;
    }
}
