package aicsim.scenario;

import aicsim.hardware.chip.Chip;
import aicsim.hardware.memory.RankLink;
import aicsim.input.Names;
import aicsim.kernel.collective.Interconnect;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Checks that collectives which name one {@code link} agree on its bandwidth. */
final class NamedLinks {
    private NamedLinks() {}

    static void check(Chip chip, List<StreamSpec> streams) {
        Map<String, KernelSpec> firstUsers = new HashMap<>();
        for (StreamSpec stream : streams) {
            for (KernelSpec kernel : stream.kernels()) {
                widest(kernel, chip).filter(link -> !link.name().isEmpty()).ifPresent(link -> {
                    KernelSpec first = firstUsers.computeIfAbsent(link.name(), name -> kernel);
                    if (!widest(first, chip).equals(Optional.of(link))) {
                        throw kernel.keys()
                                .error(
                                        Interconnect.LINK,
                                        Names.quote(link.name()) + " has another bandwidth at "
                                                + first.keys().place() + "; give both one link_bw, or two names");
                    }
                });
            }
        }
    }

    private static Optional<RankLink> widest(KernelSpec kernel, Chip chip) {
        return kernel.largest().links(chip).stream().max(Comparator.comparingDouble(RankLink::bytesPerSecond));
    }
}
