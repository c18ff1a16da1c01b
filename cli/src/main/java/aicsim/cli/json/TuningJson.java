package aicsim.cli.json;

import static java.util.Objects.requireNonNull;

import aicsim.input.Names;
import aicsim.kernel.matmul.Matmul;
import aicsim.kernel.matmul.spec.BufferUse;
import aicsim.tune.Trial;
import aicsim.tune.Tuning;
import java.util.Map;

/** The outcome of {@code tune}. docs/tune.md defines every field. */
public final class TuningJson {
    private TuningJson() {}

    public static Map<String, Object> of(Tuning tuning) {
        Map<String, Object> search = Json.object();
        tuning.cuts().ifPresent(cuts -> {
            search.put("cuts", cuts.partitions());
            search.put("pruned", cuts.pruned());
            search.put("unfinished", cuts.unfinished());
            search.put("floor_us", cuts.lowerBoundUs());
        });
        search.put("simulated", tuning.simulated());
        search.put("replayed", tuning.replayed());
        search.put("skipped", tuning.skipped());

        Map<String, Object> json = Json.document();
        json.put("stream", tuning.stream().name());
        json.put("kernel", tuning.spec().name());
        json.put("best", tuning.best().stream().map(best -> entry(tuning, best)).toList());
        json.put("library", entry(tuning, tuning.given()));
        json.put("search", search);
        json.put("scenario", tuning.scenario().toPlain());
        return json;
    }

    private static Map<String, Object> entry(Tuning tuning, Trial trial) {
        Map<String, Object> json = Json.object();
        json.put("time_us", trial.timeUs());
        json.put("latency_us", trial.latencyUs());
        json.put("speedup", tuning.speedup(trial));
        json.put("near_tie", tuning.isNearTie(trial));
        json.put("bound", trial.bound());
        json.put("cores", trial.kernel().cores());
        json.put("set", trial.set());
        json.put("tiling", trial.kernel().description().tiling());
        if (trial.kernel() instanceof Matmul matmul) {
            json.put("buffers", buffers(matmul));
        }
        json.put(
                "neighbours",
                trial.neighboursUs().keySet().stream()
                        .map(name -> neighbour(tuning, trial, name))
                        .toList());
        return json;
    }

    private static Map<String, Object> neighbour(Tuning tuning, Trial trial, String name) {
        Map<String, Object> json = Json.object();
        json.put("name", name);
        json.put("latency_us", requireNonNull(trial.neighboursUs().get(name)));
        json.put("slowdown", tuning.slowdown(trial, name));
        return json;
    }

    private static Map<String, Object> buffers(Matmul kernel) {
        Map<String, Object> buffers = Json.object();
        for (BufferUse use : kernel.footprint().buffers()) {
            Map<String, Object> buffer = Json.object();
            buffer.put("used_bytes", (long) use.bytes());
            buffer.put("available_bytes", use.capacity());
            buffers.put(Names.lower(use.buffer()), buffer);
        }
        return buffers;
    }
}
