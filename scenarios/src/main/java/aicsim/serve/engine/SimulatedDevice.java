package aicsim.serve.engine;

import aicsim.hardware.aicore.PipeKind;
import aicsim.hardware.memory.Traffic;
import aicsim.llm.Batch;
import aicsim.replay.Probes;
import aicsim.result.CriticalPath;
import aicsim.result.Result;
import aicsim.result.Sampling;
import aicsim.result.ServeResult;
import aicsim.scenario.Scenario;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** The scenario's chip. What it has learned serves any number of runs of one model under one policy. */
final class SimulatedDevice implements Device {
    private final Bench bench;
    private final Checks checks = new Checks();
    private final List<StepTimes> lanes;
    private final Rivalry rivalry;

    SimulatedDevice(Scenario scenario, Function<Scenario, Result> study, Probes probes) {
        bench = new Bench(scenario, study, probes);
        lanes = scenario.serve().orElseThrow().lanes().stream()
                .map(lane -> new StepTimes(bench, lane, checks))
                .toList();
        rivalry = new Rivalry(bench, lanes, checks);
    }

    @Override
    public StepTimes.Cost cost(int lane, Batch batch, boolean runs) {
        return lanes.get(lane).of(batch, runs);
    }

    @Override
    public List<Rivalry.Harm> harm(List<Batch> steps, List<Double> alonePicos) {
        return rivalry.of(steps, alonePicos);
    }

    /** Of the one run that it has served. */
    Result result(Scenario scenario, ServeResult served, Optional<CriticalPath> path) {
        Traffic traffic = new Traffic(PipeKind.ALL.size());
        lanes.forEach(lane -> lane.addTraffic(traffic));
        long instructions =
                Math.round(lanes.stream().mapToDouble(StepTimes::instructions).sum());
        Sampling sampling = new Sampling(
                Math.min(1, (double) bench.instructions() / (double) Math.max(1, instructions)),
                checks.error(),
                served.steps() + " steps were projected from layers of like sizes, with " + checks.count() + " checks");
        return new Result(
                scenario,
                served.durationUs(),
                instructions,
                bench.events(),
                traffic,
                List.of(),
                List.of(),
                Optional.of(sampling).filter(always -> bench.isSampled()),
                Optional.of(served),
                path);
    }
}
