package aicsim.kernel;

import aicsim.hardware.chip.Chip;
import aicsim.input.Fields;

/** What a kernel is planned for: a chip, and how many of its AI Cores the kernel may use. */
public record Target(Chip chip, int cores) {
    /** This target, narrowed by the kernel's {@code cores} key. */
    public Target narrowedBy(Fields keys) {
        return new Target(
                chip,
                Math.min(cores, keys.integer("cores", 1, Integer.MAX_VALUE).orElse(cores)));
    }
}
