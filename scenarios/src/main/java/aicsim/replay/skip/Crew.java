package aicsim.replay.skip;

import java.util.ArrayList;
import java.util.List;

/** Loops that may wait for each other, and so leave out the same rounds: as a rule, those of one AI Core. */
final class Crew {
    private static final int FEWEST_WINDOWS = 3;
    private static final double STANDARD_ERRORS = 3;
    private static final double NEGLIGIBLE = 0.01;

    /** Rounds count as of one size if their means are within this share. */
    private static final double ALIKE = 0.05;

    /** The first speaks for the core's time. */
    final List<UnitRounds> loops = new ArrayList<>();

    /** The most work that any of the loops had run when it was given an answer. */
    double answeredAt;

    /** The work to be left out, in all gaps so far. */
    double quota;

    /** The part of the kernel's work that the latest gap leaves out. */
    double gapFrom;

    double gapTo;

    private double gapStart;
    private double answeredBeforeGap;
    private double speed = 1;
    private int windows;
    private double speeds;
    private double squares;

    UnitRounds lead() {
        return loops.get(0);
    }

    /** Notes its rate in a window, as a multiple of all cores' rate. */
    void noteSpeed(double seen) {
        windows++;
        speeds += seen;
        squares += seen * seen;
    }

    /** How much work it does in a gap, for each unit that the others do. */
    double speed() {
        return speed;
    }

    /**
     * Cores with rounds of one size have one speed: which of them lags depends on how they happen to meet, and changes. And
     * since cores that share data keep in step, and noise must not part them, that speed is 1 unless the difference is
     * beyond doubt.
     */
    void updateSpeed(List<Crew> all) {
        double round = lead().meanRound();
        List<Crew> alike = all.stream()
                .filter(other -> Math.abs(other.lead().meanRound() - round) <= ALIKE * round)
                .toList();
        double mean = alike.stream().mapToDouble(Crew::meanSpeed).average().orElse(1);
        double error = alike.stream().mapToDouble(Crew::standardError).average().orElse(0);
        speed = windows >= FEWEST_WINDOWS && Math.abs(mean - 1) > STANDARD_ERRORS * error + NEGLIGIBLE ? mean : 1;
    }

    private double meanSpeed() {
        return speeds / windows;
    }

    private double standardError() {
        return Math.sqrt(Math.max(0, squares / windows - meanSpeed() * meanSpeed()) / Math.max(1, windows - 1));
    }

    double ran() {
        return loops.stream().mapToDouble(loop -> loop.ran).max().orElseThrow();
    }

    /**
     * Plans a gap, after which all cores have left out so much work, or as much as their speed makes of that.
     *
     * @param start the work run when it begins, no less than {@link #ran}
     */
    void planGap(double gapWork, double start) {
        quota = lead().hasEnded() ? lead().skipped : Math.max(quota, gapWork * speed());
        gapStart = start;
        answeredBeforeGap = answeredAt;
        gapFrom = start + lead().skipped;
        gapTo = start + quota;
    }

    /** Whether a loop that has run so much has come to the latest gap. */
    boolean isAtGap(double ran) {
        return ran > answeredBeforeGap && ran >= gapStart * (1 - UnitRounds.ROUNDING);
    }

    /** The work until the first of its loops ends or changes. */
    double workLeft() {
        return loops.stream().mapToDouble(UnitRounds::workLeftInPhase).min().orElseThrow();
    }
}
