package aicsim.replay;

import aicsim.core.Picos;
import aicsim.core.Simulator;
import aicsim.core.pipe.Observer;
import aicsim.hardware.aicore.PipeKind;
import aicsim.hardware.chip.Chip;
import aicsim.hardware.memory.Allowance;
import aicsim.hardware.memory.L2Legacy;
import aicsim.hardware.memory.Resource;
import aicsim.hardware.memory.Traffic;
import aicsim.result.Result;
import aicsim.result.StreamResult;
import aicsim.scenario.Arrivals;
import aicsim.scenario.Scenario;
import aicsim.scenario.StreamSpec;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** One run of a scenario, from time zero until every stream has served its last request. */
public final class Replay {
    private final Scenario scenario;
    private final Simulator simulator = new Simulator();
    private final Executor executor;
    private final List<StreamWorkload> streams = new ArrayList<>();
    private final List<WorkloadDriver> drivers = new ArrayList<>();
    private final List<TrafficSampler> samplers = new ArrayList<>();
    private final Set<String> ended = new HashSet<>();
    private final Optional<PathFinder> path;
    private long endPicos;

    private Replay(Scenario scenario, Set<Resource> shared, L2Legacy legacy, Probes probes) {
        this.scenario = scenario;
        Chip chip = scenario.chip().under(scenario.timing());
        int count = scenario.streams().size();
        List<Allowance> allowances =
                scenario.streams().stream().map(StreamSpec::allowance).toList();
        this.path = probes.pathFrom().map(from -> new PathFinder(count, from));
        this.executor = switch (scenario.fidelity()) {
            case DETAILED ->
                new DetailedExecutor(simulator, chip, allowances, shared, legacy, probes.observers(), path);
            case SAMPLED -> {
                Observer limit = new WorkLimit(scenario);
                Observer all = probes.observers().stream().reduce(limit, Observer::and);
                DetailedExecutor detailed =
                        new DetailedExecutor(simulator, chip, allowances, shared, legacy, List.of(all), path);
                yield new SampledExecutor(simulator, detailed, scenario.streams(), this::sensitivity, all, limit);
            }
        };
        for (int i = 0; i < count; i++) {
            int stream = i;
            streams.add(new StreamWorkload(scenario, i));
            drivers.add(new WorkloadDriver(simulator, drivers, streams.get(i), executor, () -> streamEnded(stream)));
        }
        probes.windows().forEach(window -> samplers.add(new TrafficSampler(simulator, executor, count, window)));
    }

    public static Result run(Scenario scenario) {
        return run(scenario, Probes.NONE);
    }

    public static Result run(Scenario scenario, Probes probes) {
        return new Replay(scenario, EnumSet.allOf(Resource.class), L2Legacy.NONE, probes).run();
    }

    /** Runs on a chip whose L2 earlier kernels have filled. */
    public static Result runAfter(L2Legacy legacy, Scenario scenario) {
        return new Replay(scenario, EnumSet.allOf(Resource.class), legacy, Probes.NONE).run();
    }

    /** Runs on an imagined chip, on which the streams share only these resources and have all others to themselves. */
    public static Result runSharingOnly(Scenario scenario, Set<Resource> shared, Probes probes) {
        return new Replay(scenario, shared, L2Legacy.NONE, probes).run();
    }

    private Result run() {
        begin(stream -> stream.after().isEmpty());
        simulator.run();
        if (ended.size() < streams.size()) {
            throw new IllegalStateException("the run ran out of events when only " + ended + " had ended");
        }
        List<StreamResult> results =
                streams.stream().map(StreamWorkload::result).toList();
        Traffic traffic = new Traffic(PipeKind.ALL.size());
        results.forEach(stream -> traffic.add(stream.traffic().snapshot()));
        long instructions =
                streams.stream().mapToLong(StreamWorkload::instructions).sum();
        long simulated = streams.stream().mapToLong(StreamWorkload::simulated).sum();
        return new Result(
                scenario,
                Picos.toMicros((double) endPicos),
                instructions,
                simulator.eventsFired()
                        + executor.eventsAside()
                        - samplers.stream()
                                .mapToLong(TrafficSampler::eventsFired)
                                .sum(),
                traffic,
                results,
                samplers.stream().map(sampler -> sampler.timeline(endPicos)).toList(),
                executor instanceof SampledExecutor sampled
                        ? Optional.of(sampled.summary(instructions, simulated))
                        : Optional.empty(),
                Optional.empty(),
                path.map(PathFinder::path));
    }

    private void begin(Predicate<StreamSpec> isDue) {
        for (int i = 0; i < drivers.size(); i++) {
            StreamSpec stream = scenario.streams().get(i);
            if (isDue.test(stream)) {
                int track = i;
                path.ifPresent(finder -> finder.open(track, !(stream.arrivals() instanceof Arrivals.ClosedLoop)));
                drivers.get(i).begin();
            }
        }
    }

    /** One stream's kernels hold up the others too, so the most sensitive that has not ended speaks for all. */
    private double sensitivity() {
        return IntStream.range(0, streams.size())
                .filter(i -> !ended.contains(scenario.streams().get(i).name()))
                .mapToDouble(i -> streams.get(i).sensitivity())
                .max()
                .orElse(1);
    }

    private void streamEnded(int index) {
        String name = scenario.streams().get(index).name();
        executor.streamEnded(index);
        ended.add(name);
        endPicos = simulator.now();
        begin(stream -> stream.after().contains(name) && ended.containsAll(stream.after()));
        if (ended.size() == streams.size()) {
            samplers.forEach(TrafficSampler::stop);
        }
    }
}
