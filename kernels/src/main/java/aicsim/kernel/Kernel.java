package aicsim.kernel;

import aicsim.hardware.aicore.Engines;
import aicsim.hardware.aicore.Launch;
import aicsim.hardware.chip.Chip;
import aicsim.hardware.chip.Limit;
import aicsim.hardware.memory.RankLink;
import aicsim.hardware.memory.TensorUse;
import aicsim.input.Warnings;
import java.util.List;
import java.util.Map;

/** A kernel with every choice made. It is immutable, and may be launched any number of times, on any thread. */
public interface Kernel {
    /** The longest side of any operand. */
    int MAX_SIZE = 1_000_000_000;

    Description description();

    Engines engines();

    /** The time from getting its cores to its first instruction, and from its last back. */
    default long launchPicos(Chip chip) {
        return engines().launchPicos(chip);
    }

    /** How many AI Cores it holds. */
    int cores();

    /** Its operands, each with a role of its own. */
    List<TensorUse> operands();

    /** About how many instructions an execution has, worked out without making them. */
    double instructionEstimate();

    /** Bandwidths by which such a kernel is judged, in bytes per second and by name, if an execution takes so long. */
    default Map<String, Double> bandwidths(double timeUs) {
        return Map.of();
    }

    /** For a kernel that talks to other ranks, how long it waits for the network and sends nothing, by cause. */
    default Map<Limit, Double> networkWaitsUs(Chip chip) {
        return Map.of();
    }

    /** The links to other ranks that it sends over. */
    default List<RankLink> links(Chip chip) {
        return List.of();
    }

    /** The keys that its author might set otherwise. */
    default List<Knob> knobs() {
        return List.of();
    }

    /**
     * Makes the checks whose cost grows with the sizes, once the kernel is known to be within the limit on work. It refuses
     * the kernel, or says what to warn of.
     *
     * @param effort about how many instructions each check may look at
     */
    default Warnings review(double effort) {
        return Warnings.NONE;
    }

    /** Gives a program to each unit that takes part. */
    void program(Launch launch);
}
