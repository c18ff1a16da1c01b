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

    /** The first check judges no fit, and one more could pass by luck. */
    static final int CHECKS_BEFORE_TRUST = 3;

    /** The standard error that is allowed in a mean latency. */
    private static final double TOLERANCE = 0.007;

    /** So many standard errors are more than chance. */
    private static final double SIGNIFICANT = 3;

    /** The spread of errors is that of about so many recent rounds. */
    private static final int MEMORY = 32;

    private final List<Pace> paces;
    private final int[] fresh;
    private int pacesDue;
    private int checks;
    private int lastKernel;

    private double roundError;
    private double roundPicos;
    private double meanSquareError;
    private double meanPicos;
    private double rounds;

    private final Score recent = new Score();
    private final Score whileTrusted = new Score();
    private boolean passed;

    private static final class Score {
        double error;
        double picos;

        void add(double moreError, double morePicos) {
            error += moreError;
            picos += morePicos;
        }

        double share() {
            return picos == 0 ? 0 : Math.abs(error) / picos;
        }
    }

    enum Verdict {
        NOT_DUE,
        PASSED,
        FAILED
    }

    StreamCheck(List<Pace> paces) {
        this.paces = paces;
        this.fresh = new int[paces.size()];
    }

    /** Scores an execution and learns from it. Once each kernel has had its rounds, checks the paces and fits them anew. */
    Verdict observe(int kernel, Solo solo, double[] exposurePicos, StepOutcome outcome) {
        if (checks > 0) {
            score(kernel, paces.get(kernel).surprisePicos(solo, exposurePicos), (double) outcome.picos());
        }
        paces.get(kernel).learn(solo, exposurePicos, outcome);
        if (++fresh[kernel] == ROUNDS && ++pacesDue == paces.size()) {
            return check();
        }
        return Verdict.NOT_DUE;
    }

    /** @param sensitivity how many times an error in the kernels' times shows in a latency */
    boolean isTrusted(double sensitivity) {
        return isSound() && sensitivity * standardError(rounds + ROUNDS) <= TOLERANCE;
    }

    boolean isSound() {
        return passed && checks >= CHECKS_BEFORE_TRUST;
    }

    /** Of the sum of all times that were simulated when they might have been projected. */
    double error() {
        return whileTrusted.picos > 0 ? whileTrusted.share() : lastError;
    }

    private double lastError;

    private void score(int kernel, double error, double picos) {
        if (kernel <= lastKernel && roundPicos > 0) {
            double weight = 1 / Math.min(++rounds, MEMORY);
            meanSquareError += weight * (roundError * roundError - meanSquareError);
            meanPicos += weight * (roundPicos - meanPicos);
            roundError = 0;
            roundPicos = 0;
        }
        lastKernel = kernel;
        roundError += error;
        roundPicos += picos;
        recent.add(error, picos);
        if (isSound()) {
            whileTrusted.add(error, picos);
        }
    }

    private double chance;

    private Verdict check() {
        lastError = recent.share();
        passed = checks < 2 || lastError <= Math.max(TOLERANCE, SIGNIFICANT * chance);
        if (!passed) {
            paces.forEach(Pace::doubt);
            rounds *= Pace.DOUBT;
        }
        paces.forEach(Pace::fit);
        chance = standardError(ROUNDS);
        checks++;
        pacesDue = 0;
        Arrays.fill(fresh, 0);
        recent.add(-recent.error, -recent.picos);
        return passed ? Verdict.PASSED : Verdict.FAILED;
    }

    private double standardError(double count) {
        return meanPicos == 0 ? 0 : Math.sqrt(meanSquareError / count) / meanPicos;
    }
}
