package aicsim.replay;

import aicsim.hardware.chip.L2Sharing;
import aicsim.hardware.memory.Resource;
import aicsim.scenario.Scenario;
import aicsim.scenario.StreamSpec;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** What the streams of a scenario could take from each other. A study replays them once for each such resource. */
public final class Contended {
    private Contended() {}

    public static List<Resource> resources(Scenario scenario) {
        return Stream.of(Resource.values())
                .filter(resource -> canContendFor(resource, scenario))
                .toList();
    }

    /** How many replays a study of this scenario takes. */
    public static int replays(Scenario scenario) {
        return scenario.streams().size() == 1 ? 1 : 1 + resources(scenario).size();
    }

    /** Streams on different cores cannot meet on a core, or on its slices; that saves up to three replays. */
    private static boolean canContendFor(Resource resource, Scenario scenario) {
        boolean shareCores =
                haveInCommon(scenario, stream -> stream.coreIds().intStream().boxed());
        return switch (resource) {
            case CORES -> shareCores;
            case L2_READ, L2_WRITE -> shareCores || scenario.chip().l2Sharing() == L2Sharing.POOLED;
            case L2_CONTENTS, HBM -> true;
            case LINK ->
                haveInCommon(scenario, stream -> stream.kernels().stream()
                        .flatMap(kernel -> kernel.largest().links(scenario.chip()).stream()));
        };
    }

    private static boolean haveInCommon(Scenario scenario, Function<StreamSpec, Stream<?>> used) {
        List<?> all = scenario.streams().stream()
                .flatMap(stream -> used.apply(stream).distinct())
                .toList();
        return Set.copyOf(all).size() < all.size();
    }
}
