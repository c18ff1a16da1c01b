package aicsim.cli.json;

import aicsim.result.KernelResult;
import aicsim.result.field.ChipJson;
import aicsim.result.field.RangeFields;
import aicsim.study.StepTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** What {@code import config.json --json} prints. */
public final class StepTimeJson {
    private StepTimeJson() {}

    public static Map<String, Object> of(StepTime step, List<String> warnings) {
        Map<String, Object> json = Json.document();
        json.put("chip", ChipJson.of(step.rank().chip()));
        json.put("parameters", step.rank().model().parameters());
        json.put("active_parameters", step.rank().model().activeParameters());
        json.put("weight_bytes", step.weightBytes());
        json.put("kv_cache_bytes", step.cacheBytes());
        json.put("time_us", step.timeUs());
        json.putAll(RangeFields.of(step.range()));
        json.put("blocks", step.layers().stream().map(StepTimeJson::layer).toList());
        json.put("warnings", warnings);
        return json;
    }

    private static Map<String, Object> layer(StepTime.TimedLayer timed) {
        List<Map<String, Object>> kernels = new ArrayList<>();
        for (KernelResult kernel : timed.kernels()) {
            Map<String, Object> json = Json.object();
            json.put("name", kernel.name());
            json.put("kernel", timed.layer().kernels().get(kernels.size()).toPlain());
            json.put("time_us", kernel.timeUs());
            json.putAll(RangeFields.of(kernel.range()));
            json.put("model_us", timed.modelUs(kernel));
            json.put("bound", kernel.bottleneck().bound());
            kernels.add(json);
        }
        Map<String, Object> json = Json.object();
        json.put("name", timed.layer().name());
        json.put("count", timed.layer().count());
        json.put("time_us", timed.timeUs());
        json.put("kernels", kernels);
        return json;
    }
}
