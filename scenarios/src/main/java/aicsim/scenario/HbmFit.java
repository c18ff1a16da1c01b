package aicsim.scenario;

import aicsim.hardware.chip.Chip;
import aicsim.hardware.chip.Figure;
import aicsim.hardware.memory.TensorUse;
import aicsim.input.Quantity;
import aicsim.input.Warnings;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * Warns of operands that cannot be in HBM together. It counts only what is certain: the named tensors that no kernel
 * has as its output, which are there from the start, and the other operands of one kernel.
 */
final class HbmFit {
    private static final String OUTPUT = "c";

    private HbmFit() {}

    static Warnings check(Chip chip, List<StreamSpec> streams) {
        List<KernelSpec> kernels =
                streams.stream().flatMap(stream -> stream.kernels().stream()).toList();
        Map<String, Long> resident = resident(kernels.stream()
                .flatMap(kernel -> kernel.largest().operands().stream())
                .toList());
        KernelSpec largest =
                Collections.max(kernels, Comparator.comparingDouble(kernel -> bytes(kernel, resident.keySet())));
        double own = bytes(largest, Set.of());
        double all = bytes(largest, resident.keySet())
                + resident.values().stream().mapToDouble(Long::doubleValue).sum();
        double hbm = chip.get(Figure.HBM_SIZE);
        if (all <= hbm) {
            return Warnings.NONE;
        }
        return Warnings.remark(
                largest.keys().place(),
                Figure.HBM_SIZE.key(),
                "the operands" + (all > own ? ", with the named inputs of the other kernels," : "") + " take "
                        + Quantity.CAPACITY.format(all) + ", but hbm_size is " + Quantity.CAPACITY.format(hbm) + " on "
                        + chip.name() + "; the times are as if they fitted");
    }

    private static Map<String, Long> resident(List<TensorUse> uses) {
        Map<String, Long> bytes = new TreeMap<>();
        uses.forEach(
                use -> use.name().ifPresent(name -> bytes.put(name, use.layout().bytes())));
        uses.stream().filter(use -> use.role().equals(OUTPUT)).forEach(use -> use.name()
                .ifPresent(bytes::remove));
        return bytes;
    }

    /** A tensor counts once, even if it is two of the kernel's operands. */
    private static double bytes(KernelSpec kernel, Set<String> leftOut) {
        Set<String> counted = new HashSet<>();
        double bytes = 0;
        for (TensorUse use : kernel.largest().operands()) {
            if (use.name()
                    .map(name -> !leftOut.contains(name) && counted.add(name))
                    .orElse(true)) {
                bytes += (double) use.layout().bytes();
            }
        }
        return bytes;
    }
}
