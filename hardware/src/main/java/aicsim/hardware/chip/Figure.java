package aicsim.hardware.chip;

import static aicsim.input.Quantity.BANDWIDTH;
import static aicsim.input.Quantity.CAPACITY;
import static aicsim.input.Quantity.NUMBER;

import aicsim.input.Names;
import aicsim.input.Quantity;
import aicsim.input.Value;

/** A data-sheet figure, which holds in both timings. The ranges are wide; they catch a missing or wrong unit. */
public enum Figure implements Parameter {
    CORES(NUMBER, 1, Chip.MAX_CORES, "AI Cores, up to 1024, each with one cube core and two vector cores"),
    FREQUENCY(Quantity.FREQUENCY, 1e7, 1e11, "their clock"),
    BW_HBM(BANDWIDTH, 1e9, 1e18, "HBM's bandwidth, for reads and writes together"),
    BW_L2(BANDWIDTH, 1e9, 1e18, "the bandwidth of L2's read port, and separately of its write port"),
    HBM_SIZE(CAPACITY, 0x1p20, 0x1p50, "HBM's capacity"),
    L2_SIZE(CAPACITY, 0x1p16, 0x1p40, "L2's capacity"),
    L1_SIZE(CAPACITY, 0x1p14, 0x1p30, "the usable L1 of one core"),
    L0A_SIZE(CAPACITY, 0x1p12, 0x1p30, "its L0A"),
    L0B_SIZE(CAPACITY, 0x1p12, 0x1p30, "its L0B"),
    L0C_SIZE(CAPACITY, 0x1p12, 0x1p30, "its L0C"),
    UB_SIZE(CAPACITY, 0x1p14, 0x1p30, "the usable UB of one vector core"),
    L0A_BYTES_PER_CYCLE(NUMBER, 1, 0x1p16, "MTE1's rate into L0A"),
    L0B_BYTES_PER_CYCLE(NUMBER, 1, 0x1p16, "MTE1's rate into L0B"),
    UB_BYTES_PER_CYCLE(NUMBER, 1, 0x1p16, "L0C to one UB, and UB to L1, where the family has these paths"),
    BW_LINK(
            BANDWIDTH,
            1e6,
            1e18,
            "what the chip can send to its peers over all its links, and at the same time receive"),
    BW_LINK_PAIR(BANDWIDTH, 1e6, 1e18, "the same with one peer"),
    LINK_LATENCY_NS(NUMBER, 0, 1e9, "the latency of those links"),
    LINK_RANKS(NUMBER, 2, 0x1p20, "the largest group that they join");

    private final Quantity quantity;
    private final double min;
    private final double max;
    private final String meaning;

    Figure(Quantity quantity, double min, double max, String meaning) {
        this.quantity = quantity;
        this.min = min;
        this.max = max;
        this.meaning = meaning;
    }

    @Override
    public String meaning() {
        return meaning;
    }

    @Override
    public String key() {
        return Names.of(this);
    }

    @Override
    public Quantity quantity() {
        return quantity;
    }

    @Override
    public Constant.Bounds plausible(double value) {
        return Constant.Bounds.around(value, min, max);
    }

    @Override
    public double read(Value value) {
        return quantity == NUMBER ? value.asInt((int) min, (int) max) : Math.rint(value.as(quantity, min, max));
    }
}
