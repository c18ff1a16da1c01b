package aicsim.cli.json;

import aicsim.explain.Explanation;
import aicsim.result.field.Output;
import aicsim.result.field.RunFields;
import aicsim.study.Replications;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** A result and, if several seeds were run, the confidence intervals; and its explanation, if it has one. */
public final class ResultJson {
    private ResultJson() {}

    public static Map<String, Object> of(Replications study, Optional<Explanation> explanation) {
        Map<String, Object> json = Json.document();
        json.putAll(RunFields.TABLE.of(study.merged(), Output.JSON));
        if (study.seeds() > 1) {
            Map<String, Object> replications = Json.object();
            replications.put("count", study.seeds());
            replications.put(
                    "streams",
                    IntStream.range(0, study.merged().streams().size())
                            .mapToObj(i -> stream(study, i))
                            .toList());
            if (study.merged().serve().isPresent()) {
                replications.put("serve", intervals(study, 0));
            }
            json.put("replications", replications);
        }
        explanation.map(ExplanationJson::of).ifPresent(json::putAll);
        return json;
    }

    private static Map<String, Object> stream(Replications study, int index) {
        Map<String, Object> json = Json.object();
        json.put("name", study.merged().streams().get(index).name());
        json.putAll(intervals(study, index));
        return json;
    }

    private static Map<String, Object> intervals(Replications study, int index) {
        Map<String, Object> json = Json.object();
        study.intervals().get(index).forEach((figure, interval) -> {
            Map<String, Object> bounds = Json.object();
            bounds.put("mean", interval.mean());
            bounds.put("low", interval.low());
            bounds.put("high", interval.high());
            json.put(figure, bounds);
        });
        return json;
    }
}
