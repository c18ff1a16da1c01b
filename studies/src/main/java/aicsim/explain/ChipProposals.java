package aicsim.explain;

import aicsim.explain.Explanation.Who;
import aicsim.hardware.chip.Chip;
import aicsim.hardware.chip.CollectiveConstants;
import aicsim.hardware.chip.Figure;
import aicsim.hardware.chip.Limit;
import aicsim.hardware.chip.Parameter;
import aicsim.input.Fields;
import aicsim.input.Quantity;
import aicsim.kernel.AllowanceKeys;
import aicsim.kernel.collective.Interconnect;
import aicsim.result.CriticalPath;
import aicsim.scenario.Address;
import aicsim.scenario.KernelSpec;
import aicsim.scenario.Scenario;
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

    /** A larger memory helps only if something then fits, so it promises this share of what a rate does. */
    private static final double PROMISE_OF_A_SIZE = 0.1;

    private ChipProposals() {}

    /** The likeliest first. */
    static Stream<Proposal> of(Scenario scenario, List<CriticalPath.Part> work) {
        Map<List<String>, Double> promises = new LinkedHashMap<>();
        Map<Limit, Double> shares = Goal.causesIn(work);
        shares.values().removeIf(share -> share < LEAST_SHARE);
        shares.forEach((cause, share) -> {
            if (cause == Limit.HBM_LIMIT) {
                promises.put(higherLimits(scenario, work), share);
            }
            Stream.concat(cause.rate().stream(), besidesItsRate(cause).stream())
                    .filter(parameter -> parameter != Figure.CORES || takesAnyCore(scenario, work))
                    .forEach(parameter -> promises.merge(
                            more(scenario, parameter),
                            parameter.quantity() == Quantity.CAPACITY ? PROMISE_OF_A_SIZE * share : share,
                            Double::sum));
        });
        return promises.entrySet().stream()
                .filter(promise -> !promise.getKey().isEmpty())
                .sorted(Map.Entry.<List<String>, Double>comparingByValue().reversed())
                .map(promise -> new Proposal(Who.ARCHITECT, promise.getKey()));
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
        return parameter == Figure.BW_LINK ? fasterLinks(scenario) : List.of(more(scenario.chip(), parameter));
    }

    private static String more(Chip chip, Parameter parameter) {
        return Proposal.setting(parameter, Math.ceil(MORE * chip.get(parameter)));
    }

    /** A collective or a served model may state its own links, and uses the chip's otherwise. */
    private static List<String> fasterLinks(Scenario scenario) {
        Map<String, Fields> users = new LinkedHashMap<>();
        scenario.serve().ifPresent(served -> users.put(ServeKeys.PREFIX, served.keys()));
        for (Address at : scenario.scopes().allKernels()) {
            KernelSpec kernel = scenario.kernel(at);
            if (!kernel.largest().links(scenario.chip()).isEmpty()) {
                users.put(scenario.scopes().prefixOfKernel(at), kernel.keys());
            }
        }
        return users.entrySet().stream()
                .flatMap(user -> user.getValue()
                        .get(Interconnect.LINK_BW)
                        .map(rate -> Stream.of(faster(user.getKey() + Interconnect.LINK_BW.name(), rate)))
                        .orElseGet(() -> Stream.of(Figure.BW_LINK, Figure.BW_LINK_PAIR)
                                .map(link -> more(scenario.chip(), link))))
                .distinct()
                .toList();
    }

    /** For the streams that their own limits hold back. */
    private static List<String> higherLimits(Scenario scenario, List<CriticalPath.Part> work) {
        return work.stream()
                .filter(part -> part.cause() == Limit.HBM_LIMIT)
                .flatMap(part -> part.site().stream())
                .map(Address::stream)
                .distinct()
                .map(stream -> faster(
                        scenario.scopes().prefixOfStream(stream) + AllowanceKeys.BW_HBM_LIMIT.name(),
                        scenario.streams().get(stream).allowance().hbmBytesPerSecond()))
                .toList();
    }

    private static String faster(String key, double bytesPerSecond) {
        return Proposal.setting(key, Quantity.BANDWIDTH, MORE * bytesPerSecond);
    }
}
