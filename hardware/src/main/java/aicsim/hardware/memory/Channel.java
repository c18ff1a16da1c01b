package aicsim.hardware.memory;

import aicsim.hardware.chip.Chip;
import aicsim.hardware.chip.Figure;

/** A path whose bytes are counted. */
public enum Channel {
    HBM_READ,
    HBM_WRITE,
    L2_READ,
    L2_WRITE;

    /** The data-sheet bandwidth of the whole chip. HBM's two channels share theirs. */
    public double capacity(Chip chip) {
        return chip.get(this == HBM_READ || this == HBM_WRITE ? Figure.BW_HBM : Figure.BW_L2);
    }
}
