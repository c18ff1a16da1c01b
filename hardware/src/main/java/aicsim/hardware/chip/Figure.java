package aicsim.hardware.chip;

import static aicsim.input.Quantity.BANDWIDTH;
import static aicsim.input.Quantity.CAPACITY;
import static aicsim.input.Quantity.NUMBER;

import aicsim.input.Names;
import aicsim.input.Quantity;
import aicsim.input.Value;

/** A data-sheet figure, which holds in both timings. The ranges are wide; they catch a missing or wrong unit. */
public enum Figure implements Parameter {
    CORES(NUMBER, 1, Chip.MAX_CORES),
    FREQUENCY(Quantity.FREQUENCY, 1e7, 1e11),
    BW_HBM(BANDWIDTH, 1e9, 1e18),
    /** Of the read port, and separately of the write port. */
    BW_L2(BANDWIDTH, 1e9, 1e18),
    HBM_SIZE(CAPACITY, 0x1p20, 0x1p50),
    L2_SIZE(CAPACITY, 0x1p16, 0x1p40),
    L1_SIZE(CAPACITY, 0x1p14, 0x1p30),
    L0A_SIZE(CAPACITY, 0x1p12, 0x1p30),
    L0B_SIZE(CAPACITY, 0x1p12, 0x1p30),
    L0C_SIZE(CAPACITY, 0x1p12, 0x1p30),
    /** Usable, per vector core. */
    UB_SIZE(CAPACITY, 0x1p14, 0x1p30),
    L0A_BYTES_PER_CYCLE(NUMBER, 1, 0x1p16),
    L0B_BYTES_PER_CYCLE(NUMBER, 1, 0x1p16),
    /** L0C to one UB, and UB to L1, where the family has these paths. */
    UB_BYTES_PER_CYCLE(NUMBER, 1, 0x1p16);

    private final Quantity quantity;
    private final double min;
    private final double max;

    Figure(Quantity quantity, double min, double max) {
        this.quantity = quantity;
        this.min = min;
        this.max = max;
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
    public double read(Value value) {
        return quantity == NUMBER ? value.asInt((int) min, (int) max) : Math.rint(value.as(quantity, min, max));
    }
}
