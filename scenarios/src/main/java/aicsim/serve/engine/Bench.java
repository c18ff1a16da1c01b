package aicsim.serve.engine;

import aicsim.input.Fields;
import aicsim.input.InputException;
import aicsim.input.Names;
import aicsim.input.Place;
import aicsim.llm.Batch;
import aicsim.llm.Layer;
import aicsim.llm.Rank;
import aicsim.op.Chain;
import aicsim.replay.Contended;
import aicsim.replay.Probes;
import aicsim.replay.Replay;
import aicsim.result.Result;
import aicsim.scenario.Fidelity;
import aicsim.scenario.Scenario;
import aicsim.serve.ServeSpec.LaneSpec;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;

/** Replays layers of the served model on the scenario's chip, and keeps count of the work that this takes. */
final class Bench {
    private final Scenario scenario;
    private final Rank rank;
    private final Function<Scenario, Result> study;
    private final Probes probes;
    private long instructions;
    private long events;

    /**
     * @param study replays streams, and finds what each loses to the others
     * @param probes watch each layer that runs alone
     */
    Bench(Scenario scenario, Function<Scenario, Result> study, Probes probes) {
        this.scenario = scenario;
        this.rank = scenario.serve().orElseThrow().rank();
        this.study = study;
        this.probes = probes;
    }

    Rank rank(Batch batch) {
        return rank.with(batch);
    }

    boolean isSampled() {
        return scenario.fidelity() == Fidelity.SAMPLED;
    }

    long instructions() {
        return instructions;
    }

    long events() {
        return events;
    }

    /** The keys of a stream that runs a layer so many times in a lane. */
    Fields stream(LaneSpec lane, Layer layer, int repeats) {
        String name = Names.of(lane.duty());
        Map<String, Object> keys = new LinkedHashMap<>(lane.limits().toPlain());
        keys.put("name", name);
        keys.put("core_ids", lane.firstCore() + "-" + (lane.firstCore() + lane.cores() - 1));
        keys.put("repeat", repeats);
        keys.put(
                "kernels",
                layer.kernels().stream()
                        .map(kernel -> Chain.within(name, kernel).toPlain())
                        .toList());
        return Fields.of(Place.of(rank.source()), keys);
    }

    Result run(List<Fields> streams) {
        return counted(Replay.run(scenario.withStreams(streams), probes), 1);
    }

    Result study(List<Fields> streams) {
        Scenario together = scenario.withStreams(streams);
        return counted(study.apply(together), Contended.replays(together));
    }

    private Result counted(Result result, int replays) {
        instructions += replays * Math.round(result.simulatedShare() * (double) result.instructions());
        events += result.events();
        if ((double) instructions > scenario.maxInstructions()) {
            throw new InputException(String.format(
                    Locale.ROOT,
                    "the run has simulated %.1e instructions, which is the limit; --max-instructions raises it%s",
                    scenario.maxInstructions(),
                    isSampled() ? "" : ", and 'fidelity: sampled' simulates only a part"));
        }
        return result;
    }
}
