package aicsim.replay.skip;

import org.jspecify.annotations.Nullable;

/**
 * Decides, window by window, how much work to leave out next, and judges its own predictions. A gap follows only a window
 * that agrees with what came before. One that does not halves the gaps and doubles the windows, until they span whatever
 * pattern the rounds have.
 */
final class Forecast {
    /** For one window. A kernel has ten or more, whose errors mostly cancel. */
    private static final double TIME_TOLERANCE = 0.02;

    private static final double TRAFFIC_TOLERANCE = 0.06;
    private static final int GROWTH = 4;

    /** The longest gap, as a share of the work. Each gap that hid a change of so many tolerances halves it. */
    private static final double LONGEST_GAP = 0.125;

    private static final int SURPRISE = 3;

    /** Each that changed neither time nor traffic by this share of a tolerance doubles it: the rounds are all alike. */
    private static final double ALIKE = 0.02;

    /** Gaps vary by multiples of this, less whole numbers, so that windows do not keep step with a pattern. */
    private static final double GOLDEN_RATIO = 1.618033988749895;

    private double ceiling;
    private double window;
    private double longest;
    private int gaps;
    private boolean hasMissed;

    /** The windows since the last gap, and those between it and the one before. */
    private Sample stretch = Sample.EMPTY;

    private @Nullable Sample lastStretch;
    private double lastGap;
    private double checkedPicos;
    private double missedPicos;

    /** @param total the work of a core */
    Forecast(double total, double window) {
        this.ceiling = LONGEST_GAP * total;
        this.window = window;
    }

    double window() {
        return window;
    }

    /** Whether the longest gap would pay for simulating so much work. */
    boolean canAfford(double work) {
        return work <= ceiling;
    }

    boolean hasMissed() {
        return hasMissed;
    }

    /** What the next gap is projected from. */
    Sample stretch() {
        return stretch;
    }

    /** Takes a window, and says whether it was as predicted: in time, and in HBM's traffic if that is projected too. */
    boolean confirms(Sample seen, double length, boolean projectsTraffic) {
        Sample expected = stretch.isEmpty() ? lastStretch : stretch;
        boolean agrees = expected != null
                && isNear(expected.picosPerWork(), seen.picosPerWork(), TIME_TOLERANCE)
                && (!projectsTraffic || isNear(expected.hbmBytesPerWork(), seen.hbmBytesPerWork(), TRAFFIC_TOLERANCE));
        if (expected != null && !agrees) {
            hasMissed = true;
            window = 2 * length;
            longest /= 2;
        }
        if (stretch.isEmpty() && expected != null) {
            adjustCeiling(expected, seen, projectsTraffic);
        }
        if (gaps == 0 && !agrees) {
            // The start of a kernel is like no other part of it.
            stretch = Sample.EMPTY;
        }
        stretch = stretch.plus(seen);
        return agrees;
    }

    private void adjustCeiling(Sample before, Sample after, boolean projectsTraffic) {
        if (!isNear(before.picosPerWork(), after.picosPerWork(), SURPRISE * TIME_TOLERANCE)) {
            ceiling /= 2;
        } else if (projectsTraffic
                && isNear(before.picosPerWork(), after.picosPerWork(), ALIKE * TIME_TOLERANCE)
                && isNear(before.hbmBytesPerWork(), after.hbmBytesPerWork(), ALIKE * TRAFFIC_TOLERANCE)) {
            ceiling *= 2;
        }
    }

    private static boolean isNear(double predicted, double seen, double tolerance) {
        return Math.abs(predicted - seen) <= tolerance * seen;
    }

    /**
     * The work to leave out now, or 0 if that would not pay.
     *
     * @param room the most that can be left out
     * @param cost the work that has to be simulated after a gap
     */
    double nextGap(double room, double cost) {
        if (Math.min(room, ceiling) < cost) {
            return 0;
        }
        longest = Math.min(GROWTH * Math.max(longest, cost), ceiling);
        double varied = longest * (1 - gaps * GOLDEN_RATIO % 1 / GROWTH);
        return Math.min(varied, room);
    }

    /** Ends the stretch with a gap of so much work. */
    void skip(double work) {
        Sample before = stretch;
        endStretch();
        lastStretch = before;
        gaps++;
        lastGap = work;
    }

    /** Sets the stretch against the prediction for the gap before it, and forgets both. */
    void endStretch() {
        if (lastStretch != null && !stretch.isEmpty()) {
            checkedPicos += lastGap * stretch.picosPerWork();
            missedPicos += lastGap * Math.abs(stretch.picosPerWork() - lastStretch.picosPerWork());
        }
        stretch = Sample.EMPTY;
        lastStretch = null;
    }

    /** How far the predictions were from what followed their gaps, as a share of the time; long gaps count more. */
    double error() {
        return checkedPicos == 0 ? 0 : missedPicos / checkedPicos;
    }
}
