package aicsim.serve.engine;

import aicsim.input.InputException;
import aicsim.llm.Batch;
import aicsim.llm.Lengths;
import aicsim.replay.Probes;
import aicsim.result.Result;
import aicsim.scenario.Fidelity;
import aicsim.scenario.Scenario;
import aicsim.serve.ServeSpec;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;

/**
 * Refuses a detailed run before it begins, if the attention of its decodes alone is past the limit on work. Here every step is
 * as quick as a lone decode. Requests then meet less than they will, and steps recur more, so the count errs on the low side.
 */
final class DryRun implements Device {
    private static final int SIGNIFICANT_BITS = 3;

    private final Scenario scenario;
    private final Bench bench;
    private final ServeSpec.LaneSpec decodeLane;
    private final StepTimes.Cost quickest;
    private final IntSet seen = new IntOpenHashSet();
    private final Map<Batch, Double> estimates = new HashMap<>();
    private double instructions;

    private DryRun(Scenario scenario, ServeSpec spec, Function<Scenario, Result> study) {
        this.scenario = scenario;
        this.bench = new Bench(scenario, study, Probes.NONE);
        this.decodeLane = spec.lanes().get(spec.lanes().size() - 1);
        this.quickest = new SimulatedDevice(scenario, study, Probes.NONE)
                .cost(spec.lanes().size() - 1, Batch.uniform(true, 1, 1), false);
    }

    static void check(Scenario scenario, Function<Scenario, Result> study) {
        if (scenario.fidelity() == Fidelity.DETAILED) {
            ServeSpec spec = scenario.serve().orElseThrow();
            new ServingRun(spec, scenario.seed(), new DryRun(scenario, spec, study)).run();
        }
    }

    @Override
    public StepTimes.Cost cost(int lane, Batch batch, boolean runs) {
        Lengths decodes = batch.decodes();
        if (runs && decodes.count() > 0 && seen.add(decodes.hashCode())) {
            int context = (int) (decodes.scores() / decodes.count());
            instructions += estimates.computeIfAbsent(
                    Batch.uniform(true, roundDown(decodes.count()), roundDown(context)), this::estimate);
        }
        if (instructions > scenario.maxInstructions()) {
            throw new InputException(String.format(
                    Locale.ROOT,
                    "in detail, these requests are past the limit of %.1e instructions; --max-instructions raises it,"
                            + " and 'fidelity: sampled' simulates only a part",
                    scenario.maxInstructions()));
        }
        return quickest;
    }

    @Override
    public List<Rivalry.Harm> harm(List<Batch> steps, List<Double> alonePicos) {
        return List.of(Rivalry.Harm.NONE, Rivalry.Harm.NONE);
    }

    private double estimate(Batch decodes) {
        return bench.rank(decodes).attentionLayers().stream()
                .map(layer -> scenario.withStreams(List.of(bench.stream(decodeLane, layer, 1))))
                .flatMap(alone -> alone.streams().get(0).kernels().stream())
                .mapToDouble(kernel -> kernel.largest().instructionEstimate())
                .sum();
    }

    private static int roundDown(int amount) {
        return amount - amount % Math.max(1, Integer.highestOneBit(amount) >> (SIGNIFICANT_BITS - 1));
    }
}
