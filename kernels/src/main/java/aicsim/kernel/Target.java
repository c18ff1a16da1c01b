package aicsim.kernel;

import aicsim.hardware.chip.Chip;
import aicsim.input.Fields;

/** What a kernel is planned for: a chip, and how many of its AI Cores the kernel may use. */
public record Target(Chip chip, int cores) {
    /** This target, narrowed by the kernel's {@code cores} key. */
    public Target narrowedBy(Fields keys) {
        return new Target(chip, Math.min(cores, keys.get(KernelKeys.CORES).orElse(cores)));
    }

    /** How many vector cores a kernel may use: both of each AI Core, or as few as its {@code vector_cores} key says. */
    public int vectorCores(Fields keys) {
        int all = Chip.VECTOR_CORES_PER_CORE * cores;
        return Math.min(all, keys.get(KernelKeys.VECTOR_CORES).orElse(all));
    }
}
