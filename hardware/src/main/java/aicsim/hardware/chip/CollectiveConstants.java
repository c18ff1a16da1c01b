package aicsim.hardware.chip;

import static aicsim.input.Quantity.BANDWIDTH;
import static aicsim.input.Quantity.NUMBER;

/** The constants of collectives. */
public final class CollectiveConstants {
    static final Constant.Group GROUP = new Constant.Group();

    public static final Constant LAUNCH_US = GROUP.add(Constant.of(
                    "collective_launch_us",
                    NUMBER,
                    0,
                    0,
                    10_000,
                    "from the start of a collective to its first step, and back")
            .fittedWithin(0.5, 20, 0));
    public static final Constant BULK_LAUNCH_US = GROUP.add(Constant.of(
                    "bulk_launch_us",
                    NUMBER,
                    0,
                    0,
                    10_000,
                    "added to that while the AI CPU lays out the tasks of the bulk algorithm")
            .fittedWithin(10, 400, 0));
    public static final Constant MOE_LAUNCH_US = GROUP.add(Constant.of(
                    "moe_launch_us",
                    NUMBER,
                    0,
                    0,
                    10_000,
                    "added to it while a dispatch or combine works out where each token goes")
            .fittedWithin(1, 60, 0));
    public static final Constant HANDSHAKE_TRIPS = GROUP.add(Constant.of(
            "handshake_trips", NUMBER, 0, 0, 100, "link latencies spent on flags before each step of a collective"));
    public static final Constant PEER_US =
            GROUP.add(Constant.of("peer_us", NUMBER, 0, 0, 1000, "to signal one peer of a collective")
                    .fittedWithin(0, 2, 0.1));
    public static final Constant BARRIER_STAGE_US = GROUP.add(Constant.of(
                    "barrier_stage_us",
                    NUMBER,
                    0,
                    0,
                    1000,
                    "each of the log2(ranks) stages of the barrier that opens an all-to-all")
            .fittedWithin(0, 15, 1));
    public static final Constant BULK_LINK_EFFICIENCY = GROUP.add(
            Constant.of("bulk_link_efficiency", NUMBER, 1, 0.05, 1, "share of link_bw that the bulk algorithm sustains")
                    .fittedWithin(0.4, 1, 0));
    public static final Constant LINK_EFFICIENCY =
            GROUP.add(Constant.of("link_efficiency", NUMBER, 1, 0.05, 1, "the same for the low-latency algorithm")
                    .fittedWithin(0.3, 1, 0));
    public static final Constant BW_CORE_LINK = GROUP.add(Constant.of(
                    "bw_core_link",
                    BANDWIDTH,
                    Double.POSITIVE_INFINITY,
                    1e6,
                    1e18,
                    "the most that one vector core sends to peers in the low-latency algorithm")
            .fittedWithin(10e9, 200e9, 0));
    public static final Constant MOE_TOKEN_CYCLES = GROUP.add(Constant.of(
                    "moe_token_cycles",
                    NUMBER,
                    0,
                    0,
                    100_000,
                    "a vector core's time to address, convert and flag one copy of a token")
            .fittedWithin(200, 10_000, 0));

    private CollectiveConstants() {}
}
