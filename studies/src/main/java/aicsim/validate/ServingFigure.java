package aicsim.validate;

import aicsim.input.Names;

/** What a serving benchmark reports of one run. Each is named as in files, with its unit. */
public enum ServingFigure {
    TTFT_MS("TTFT ms"),
    TPOT_MS("TPOT ms"),
    TOKENS_PER_S("tokens/s"),
    MEDIAN_ITL_MS("median ITL ms"),
    TAIL_TTFT_MS("tail TTFT ms");

    private final String heading;

    ServingFigure(String heading) {
        this.heading = heading;
    }

    /** For a person, with the unit. */
    public String heading() {
        return heading;
    }

    /** The same, without it. */
    public String title() {
        return heading.replace(" ms", "");
    }

    /** The column of a table that has its measured values. */
    public String column() {
        return "measured_" + Names.of(this);
    }
}
