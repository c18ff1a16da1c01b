package aicsim.replay;

import aicsim.core.Picos;
import aicsim.core.Simulator;
import aicsim.hardware.aicore.PipeKind;
import aicsim.hardware.chip.Chip;
import aicsim.hardware.memory.MemorySystem;
import aicsim.hardware.memory.Resource;
import aicsim.hardware.memory.Traffic;
import aicsim.result.Result;
import aicsim.result.StreamResult;
import aicsim.scenario.Scenario;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** One run of a scenario, from time zero until every stream has served its last request. */
public final class Replay {
    private final Scenario scenario;
    private final Simulator simulator = new Simulator();
    private final List<StreamRun> streams = new ArrayList<>();
    private final List<TrafficSampler> samplers = new ArrayList<>();
    private final Set<String> ended = new HashSet<>();
    private long endPicos;

    private Replay(Scenario scenario, Set<Resource> shared, Probes probes) {
        this.scenario = scenario;
        Chip chip = scenario.chip().under(scenario.timing());
        MemorySystem memory = new MemorySystem(chip, simulator);
        CoreArbiter arbiter = new CoreArbiter(simulator, 0);
        for (int i = 0; i < scenario.streams().size(); i++) {
            StreamRun.Machine machine = new StreamRun.Machine(
                    simulator,
                    chip,
                    shared.size() == Resource.values().length ? memory : memory.sharingOnly(shared),
                    shared.contains(Resource.CORES) ? arbiter : new CoreArbiter(simulator, i));
            streams.add(new StreamRun(scenario, i, machine, probes.observers(), this::streamEnded));
        }
        probes.windows().forEach(window -> samplers.add(new TrafficSampler(simulator, streams, window)));
    }

    public static Result run(Scenario scenario) {
        return run(scenario, Probes.NONE);
    }

    public static Result run(Scenario scenario, Probes probes) {
        return new Replay(scenario, EnumSet.allOf(Resource.class), probes).run();
    }

    /** Runs on an imagined chip, on which the streams share only these resources and have all others to themselves. */
    public static Result runSharingOnly(Scenario scenario, Set<Resource> shared, Probes probes) {
        return new Replay(scenario, shared, probes).run();
    }

    public static Result runSharingOnly(Scenario scenario, Set<Resource> shared) {
        return runSharingOnly(scenario, shared, Probes.NONE);
    }

    private Result run() {
        streams.stream().filter(stream -> stream.spec().after().isEmpty()).forEach(StreamRun::begin);
        simulator.run();
        if (ended.size() < streams.size()) {
            throw new IllegalStateException("the run ran out of events when only " + ended + " had ended");
        }
        List<StreamResult> results = streams.stream().map(StreamRun::result).toList();
        Traffic traffic = new Traffic(PipeKind.ALL.size());
        results.forEach(stream -> traffic.add(stream.traffic()));
        return new Result(
                scenario,
                Picos.toMicros((double) endPicos),
                streams.stream().mapToLong(StreamRun::instructions).sum(),
                simulator.eventsFired()
                        - samplers.stream()
                                .mapToLong(TrafficSampler::eventsFired)
                                .sum(),
                traffic,
                results,
                samplers.stream().map(sampler -> sampler.timeline(endPicos)).toList());
    }

    private void streamEnded(StreamRun done) {
        ended.add(done.spec().name());
        endPicos = simulator.now();
        for (StreamRun stream : streams) {
            List<String> after = stream.spec().after();
            if (after.contains(done.spec().name()) && ended.containsAll(after)) {
                stream.begin();
            }
        }
        if (ended.size() == streams.size()) {
            samplers.forEach(TrafficSampler::stop);
        }
    }
}
