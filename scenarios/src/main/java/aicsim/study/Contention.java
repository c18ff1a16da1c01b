package aicsim.study;

import aicsim.core.pipe.Observer;
import aicsim.hardware.memory.Resource;
import aicsim.replay.Contended;
import aicsim.replay.Probes;
import aicsim.replay.Replay;
import aicsim.result.Measure;
import aicsim.result.Result;
import aicsim.result.StreamResult;
import aicsim.scenario.Scenario;
import aicsim.serve.engine.Serving;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * How much streams slow each other, and where. The scenario is replayed with nothing shared, which is each stream
 * alone, and then with one more resource shared each time, in the order of {@link Resource}. What a step adds to a
 * stream's mean latency is charged to that resource, so the causes add up exactly and include the queueing that each
 * brings about. A stream keeps its limits and its ties in all of them.
 */
public final class Contention {
    private Contention() {}

    /** Replays the scenario and, if it has several streams, finds what each loses to the others. It may serve a model. */
    public static Result study(Scenario scenario, Probes probes) {
        return study(scenario, probes, Probes.NONE);
    }

    /** Finds each stream's slowdown but not its causes, which takes two replays at most. */
    public static Result withoutCauses(Scenario scenario) {
        if (scenario.serve().isPresent()) {
            return study(scenario, Probes.NONE);
        }
        Result shared = Replay.run(scenario);
        return scenario.streams().size() == 1
                ? shared
                : compare(shared, Replay.runSharingOnly(scenario, Set.of(), Probes.NONE), Map.of());
    }

    static Result study(Scenario scenario, Probes onRealChip, Probes onEveryReplay) {
        if (scenario.serve().isPresent()) {
            return Serving.run(
                    scenario,
                    streams -> study(streams, Probes.NONE),
                    onRealChip.pathFrom().isPresent(),
                    () -> onEveryReplay.observers().forEach(Observer::answered));
        }
        Result shared = Replay.run(scenario, onRealChip.and(onEveryReplay));
        if (scenario.streams().size() == 1) {
            return shared;
        }
        Result alone = Replay.runSharingOnly(scenario, Set.of(), onEveryReplay);
        Map<Resource, double[]> added = new EnumMap<>(Resource.class);
        Set<Resource> sharing = EnumSet.noneOf(Resource.class);
        List<Resource> contended = Contended.resources(scenario);
        Result before = alone;
        for (Resource resource : Resource.values()) {
            sharing.add(resource);
            Result after = before;
            if (resource == contended.get(contended.size() - 1)) {
                after = shared;
            } else if (contended.contains(resource)) {
                after = Replay.runSharingOnly(scenario, sharing, onEveryReplay);
            }
            added.put(resource, addedLatency(before, after));
            before = after;
        }
        return compare(shared, alone, added);
    }

    private static double[] addedLatency(Result before, Result after) {
        return IntStream.range(0, before.streams().size())
                .mapToDouble(i -> after.streams().get(i).meanLatencyUs()
                        - before.streams().get(i).meanLatencyUs())
                .toArray();
    }

    /** {@code added} has, for each resource, the latency that it adds to each stream. */
    private static Result compare(Result shared, Result alone, Map<Resource, double[]> added) {
        return shared.withStreams(IntStream.range(0, shared.streams().size())
                .mapToObj(i -> {
                    Map<Resource, Double> addedUs = new EnumMap<>(Resource.class);
                    added.forEach((resource, byStream) -> addedUs.put(resource, byStream[i]));
                    StreamResult solo = alone.streams().get(i);
                    return shared.streams().get(i).against(solo.timeUs(), solo.latency(Measure.REQUEST), addedUs);
                })
                .toList());
    }
}
