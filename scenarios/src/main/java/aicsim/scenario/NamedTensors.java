package aicsim.scenario;

import aicsim.hardware.memory.Grid;
import aicsim.hardware.memory.Layout;
import aicsim.hardware.memory.TensorUse;
import aicsim.input.Names;
import aicsim.input.Quantity;
import aicsim.kernel.KernelKeys;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Checks the tensors of a scenario, and chooses a grid for each named one from all of its users. */
final class NamedTensors {
    private static final double MAX_BYTES = 0x1p50;

    private NamedTensors() {}

    static Map<String, Grid> grids(List<StreamSpec> streams) {
        Map<String, List<TensorUse>> users = new HashMap<>();
        Map<String, KernelSpec> firstUser = new HashMap<>();
        for (KernelSpec kernel :
                streams.stream().flatMap(stream -> stream.kernels().stream()).toList()) {
            for (TensorUse use : kernel.largest().operands()) {
                checkSize(kernel, use);
                use.name().ifPresent(name -> {
                    List<TensorUse> uses = users.computeIfAbsent(name, unseen -> new ArrayList<>());
                    uses.add(use);
                    checkSameSize(kernel, use, firstUser.computeIfAbsent(name, unseen -> kernel), uses.get(0));
                });
            }
        }
        return users.entrySet().stream()
                .collect(Collectors.toUnmodifiableMap(Map.Entry::getKey, named -> Grid.of(named.getValue())));
    }

    private static void checkSize(KernelSpec kernel, TensorUse use) {
        Layout layout = use.layout();
        if ((double) layout.planes() * (double) layout.rows() * (double) layout.pitch() > MAX_BYTES) {
            throw kernel.keys()
                    .place()
                    .error("operand " + use.role() + " of " + Names.quote(kernel.name())
                            + " is larger than the limit of " + Quantity.CAPACITY.format(MAX_BYTES));
        }
    }

    private static void checkSameSize(KernelSpec kernel, TensorUse use, KernelSpec first, TensorUse firstUse) {
        if (use.layout().bytes() != firstUse.layout().bytes()) {
            throw kernel.keys()
                    .error(
                            KernelKeys.tensorKey(use.role()),
                            "tensor " + Names.quote(use.name().orElseThrow())
                                    + " has two sizes: " + use.layout().bytes() + " bytes here, and "
                                    + firstUse.layout().bytes()
                                    + " bytes in " + Names.quote(first.name()) + " at "
                                    + first.keys().place());
        }
    }
}
