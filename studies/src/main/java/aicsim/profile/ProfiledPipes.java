package aicsim.profile;

import aicsim.hardware.aicore.PipeKind;
import aicsim.hardware.aicore.Unit;
import aicsim.hardware.chip.Chip;
import aicsim.result.KernelResult;
import aicsim.result.UnitTimes;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/**
 * A simulated kernel's pipes, as a profiler would report them.
 *
 * @param meanUs over the blocks that had work; only of the pipes that worked
 * @param blocks those that had work: cube cores or, if there are none, vector cores
 * @param mostBlocks that the chip runs at once
 */
public record ProfiledPipes(Map<PipeKind, Double> meanUs, int blocks, int mostBlocks) {
    public static ProfiledPipes of(KernelResult kernel, Chip chip) {
        Map<PipeKind, Double> meanUs = new EnumMap<>(PipeKind.class);
        for (PipeKind pipe : PipeKind.ALL) {
            List<UnitTimes> owners = kernel.units().stream()
                    .filter(times -> times.unit().has(pipe))
                    .toList();
            double totalUs =
                    owners.stream().map(times -> times.profiledUs(pipe)).reduce(0.0, Double::sum);
            if (totalUs > 0) {
                meanUs.put(pipe, totalUs / owners.size());
            }
        }
        int cubeCores = (int) kernel.units().stream()
                .filter(times -> times.unit().kind() == Unit.Kind.CUBE)
                .count();
        return cubeCores > 0
                ? new ProfiledPipes(meanUs, cubeCores, chip.cores())
                : new ProfiledPipes(meanUs, kernel.units().size(), Chip.VECTOR_CORES_PER_CORE * chip.cores());
    }

    /** The means over all blocks that were launched, idle ones included. {@code blockDim} is as an export writes it, if it does. */
    public Map<PipeKind, Double> over(String blockDim) {
        int launched = blockDim.matches("[0-9]{1,9}") ? Math.min(Integer.parseInt(blockDim), mostBlocks) : blocks;
        Map<PipeKind, Double> spread = new EnumMap<>(PipeKind.class);
        meanUs.forEach((pipe, busyUs) -> spread.put(pipe, launched > blocks ? busyUs * blocks / launched : busyUs));
        return spread;
    }
}
