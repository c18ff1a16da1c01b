package aicsim.hardware.aicore;

import aicsim.core.Picos;
import aicsim.hardware.chip.Chip;
import aicsim.hardware.chip.Constant;

/** What a kernel holds on each of its AI Cores while it runs. */
public enum Engines {
    CUBE,
    VECTOR,
    BOTH,
    /** No core at all: the kernel runs on a DMA engine. */
    NONE;

    public boolean hasCube() {
        return this == CUBE || this == BOTH;
    }

    public boolean hasVector() {
        return this == VECTOR || this == BOTH;
    }

    /** The fixed cost of launching such a kernel. */
    public long launchPicos(Chip chip) {
        double micros =
                switch (this) {
                    case CUBE -> chip.get(Constant.LAUNCH_US);
                    case VECTOR -> chip.get(Constant.VECTOR_LAUNCH_US);
                    case BOTH -> chip.get(Constant.LAUNCH_US) + chip.get(Constant.MIXED_LAUNCH_US);
                    case NONE -> 0;
                };
        return Picos.roundUp(micros * Picos.PER_MICRO);
    }
}
