package aicsim.explain;

import aicsim.explain.Explanation.Who;
import aicsim.hardware.chip.Chip;
import aicsim.hardware.chip.CollectiveConstants;
import aicsim.hardware.chip.Figure;
import aicsim.hardware.chip.Limit;
import aicsim.hardware.chip.Parameter;
import aicsim.input.Quantity;
import aicsim.kernel.collective.Interconnect;
import aicsim.result.CriticalPath;
import aicsim.scenario.Address;
import aicsim.scenario.Scenario;
import aicsim.scenario.Scopes;
import aicsim.serve.ServeKeys;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A quarter more of what the causes on a critical path depend on. */
final class ChipProposals {
    private static final double MORE = 1.25;

    /** Easing a cause with a smaller share by a quarter could not gain 0.5%. */
    private static final double LEAST_SHARE = 0.025;

    private ChipProposals() {}

    /** The likeliest first. */
    static Stream<Proposal> of(Scenario scenario, List<CriticalPath.Part> work) {
        return Goal.causesIn(work).entrySet().stream()
                .filter(share -> share.getValue() >= LEAST_SHARE)
                .map(Map.Entry::getKey)
                .flatMap(cause -> Stream.concat(cause.rate().stream(), besidesItsRate(cause).stream()))
                .distinct()
                .filter(parameter -> parameter != Figure.CORES || takesAnyCore(scenario, work))
                .map(parameter -> new Proposal(Who.ARCHITECT, more(scenario, parameter)));
    }

    private static List<Parameter> besidesItsRate(Limit cause) {
        return switch (cause) {
            case HBM, SHARED_MISS -> List.of(Figure.L2_SIZE);
            case CUBE, VECTOR, SCALAR, VECTOR_SCALAR, ISSUE, CORE_PORT, CORE_MISS -> List.of(Figure.CORES);
            case MTE1 -> List.of(Figure.L0B_BYTES_PER_CYCLE, Figure.L0A_BYTES_PER_CYCLE);
            case FIXPIPE, MTE3 -> List.of(Figure.UB_BYTES_PER_CYCLE);
            case CORE_LINK -> List.of(CollectiveConstants.BW_CORE_LINK);
            case LATENCY -> List.of(Figure.L1_SIZE, Figure.UB_SIZE);
            default -> List.of();
        };
    }

    private static boolean takesAnyCore(Scenario scenario, List<CriticalPath.Part> work) {
        return scenario.serve().isPresent()
                || work.stream()
                        .flatMap(part -> part.site().stream())
                        .anyMatch(site -> scenario.streams().get(site.stream()).takesAnyCore());
    }

    private static List<String> more(Scenario scenario, Parameter parameter) {
        if (parameter != Figure.BW_LINK) {
            return List.of(more(scenario.chip(), parameter));
        }
        List<String> given = givenLinks(scenario);
        return given.isEmpty()
                ? List.of(more(scenario.chip(), Figure.BW_LINK), more(scenario.chip(), Figure.BW_LINK_PAIR))
                : given;
    }

    private static String more(Chip chip, Parameter parameter) {
        return Proposal.setting(parameter, Math.ceil(MORE * chip.get(parameter)));
    }

    /** A collective or a served model may state its own links. Those of one bandwidth stay one link. */
    private static List<String> givenLinks(Scenario scenario) {
        Map<String, Double> byPrefix = new LinkedHashMap<>();
        scenario.serve()
                .flatMap(served -> served.keys().get(Interconnect.LINK_BW))
                .ifPresent(rate -> byPrefix.put(ServeKeys.PREFIX, rate));
        Scopes scopes = scenario.scopes();
        for (Address at : scopes.allKernels()) {
            scenario.kernel(at)
                    .keys()
                    .get(Interconnect.LINK_BW)
                    .ifPresent(rate -> byPrefix.put(scopes.prefixOfKernel(at), rate));
        }
        return byPrefix.entrySet().stream()
                .map(link -> Proposal.setting(
                        link.getKey() + Interconnect.LINK_BW.name(), Quantity.BANDWIDTH, MORE * link.getValue()))
                .toList();
    }
}
