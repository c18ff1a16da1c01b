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
        search.put("cuts", tuning.partitions());
        search.put("pruned", tuning.pruned());
        search.put("unfinished", tuning.unfinished());
        search.put("simulated", tuning.simulated());
        search.put("floor_us", tuning.lowerBoundUs());

        Map<String, Object> json = Json.document();
        json.put("best", tuning.best().stream().map(best -> entry(tuning, best)).toList());
        json.put("library", entry(tuning, tuning.library()));
        json.put("search", search);
        json.put("scenario", tuning.scenario().toPlain());
        return json;
    }

    private static Map<String, Object> entry(Tuning tuning, TimedTiling timed) {
        Map<String, Object> buffers = Json.object();
        for (BufferUse use : timed.kernel().footprint().buffers()) {
            Map<String, Object> buffer = Json.object();
            buffer.put("used_bytes", (long) use.bytes());
            buffer.put("available_bytes", use.capacity());
            buffers.put(Names.lower(use.buffer()), buffer);
        }
        Map<String, Object> json = Json.object();
        json.put("time_us", timed.timeUs());
        json.put("speedup", tuning.speedup(timed));
        json.put("near_tie", tuning.isNearTie(timed));
        json.put("bound", timed.bound());
        json.put("cores", timed.kernel().cores());
        json.put("tiling", timed.kernel().tiling().keys().toPlain());
        json.put("buffers", buffers);
        return json;
    }
}
