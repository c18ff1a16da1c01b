package aicsim.cli.json;

import aicsim.input.Names;
import aicsim.kernel.matmul.spec.BufferUse;
import aicsim.tune.TimedTiling;
import aicsim.tune.Tuning;
import java.util.Map;

/** The outcome of {@code tune}. docs/tune.md defines every field. */
public final class TuningJson {
    private TuningJson() {}

    public static Map<String, Object> of(Tuning tuning) {
        Map<String, Object> search = Json.object();
        search.put("cuts", tuning.cuts());
        search.put("pruned", tuning.pruned());
        search.put("unfinished", tuning.unfinished());
        search.put("simulated", tuning.simulated());
        search.put("floor_us", tuning.floorUs());

        Map<String, Object> json = Json.document();
        json.put("best", tuning.best().stream().map(best -> trial(tuning, best)).toList());
        json.put("library", trial(tuning, tuning.library()));
        json.put("search", search);
        json.put("scenario", tuning.scenario().toPlain());
        return json;
    }

    private static Map<String, Object> trial(Tuning tuning, TimedTiling trial) {
        Map<String, Object> buffers = Json.object();
        for (BufferUse use : trial.kernel().footprint().buffers()) {
            Map<String, Object> buffer = Json.object();
            buffer.put("used_bytes", (long) use.bytes());
            buffer.put("available_bytes", use.capacity());
            buffers.put(Names.lower(use.buffer()), buffer);
        }
        Map<String, Object> json = Json.object();
        json.put("time_us", trial.timeUs());
        json.put("speedup", tuning.speedup(trial));
        json.put("near_tie", tuning.isNearTie(trial));
        json.put("bound", trial.bound());
        json.put("cores", trial.kernel().cores());
        json.put("tiling", trial.kernel().tiling().keys().toPlain());
        json.put("buffers", buffers);
        return json;
    }
}
