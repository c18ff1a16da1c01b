package aicsim.cli.json;

import aicsim.explain.Explanation;
import aicsim.explain.Rerun;
import aicsim.hardware.chip.Limit;
import aicsim.scenario.Scenario;
import java.util.Map;

/** What {@code --explain} adds to the top level of a result. */
public final class ExplanationJson {
    private ExplanationJson() {}

    public static Map<String, Object> of(Explanation explanation) {
        Map<String, Object> json = Json.object();
        json.put(
                "critical_path",
                explanation.path().byCause().entrySet().stream()
                        .map(total -> cause(explanation, total.getKey(), total.getValue()))
                        .toList());
        explanation.goal().latency().ifPresent(name -> {
            json.put("latency_of", name);
            json.put("latency_causes", explanation.causes());
        });
        json.put(
                "what_if",
                explanation.whatIf().stream()
                        .map(change -> whatIf(explanation, change))
                        .toList());
        json.put(
                "rests_on",
                explanation.restsOn().stream()
                        .map(assumption -> assumption(explanation, assumption))
                        .toList());
        return json;
    }

    private static Map<String, Object> cause(Explanation explanation, Limit cause, double us) {
        Map<String, Object> json = Json.object();
        json.put("cause", cause);
        json.put("us", us);
        json.put(
                "kernels",
                explanation.path().byKernel(cause).entrySet().stream()
                        .map(part -> {
                            Scenario scenario = explanation.scenario();
                            Map<String, Object> kernel = Json.object();
                            kernel.put(
                                    "stream",
                                    scenario.streams()
                                            .get(part.getKey().stream())
                                            .name());
                            kernel.put("kernel", scenario.kernel(part.getKey()).name());
                            kernel.put("us", part.getValue());
                            return kernel;
                        })
                        .toList());
        return json;
    }

    private static Map<String, Object> assumption(Explanation explanation, Explanation.Assumption assumption) {
        Map<String, Object> json = Json.object();
        json.put("key", assumption.key());
        json.put("source", assumption.source());
        json.put(
                "reruns",
                assumption.reruns().stream()
                        .map(rerun -> rerun(explanation, rerun))
                        .toList());
        return json;
    }

    public static Map<String, Object> whatIf(Explanation explanation, Explanation.WhatIf change) {
        Map<String, Object> json = Json.object();
        json.put("who", change.who());
        json.put("change", String.join(" ", change.change()));
        json.putAll(rerun(explanation, change.rerun()));
        return json;
    }

    public static Map<String, Object> rerun(Explanation explanation, Rerun rerun) {
        Map<String, Object> json = Json.object();
        json.put("set", rerun.set());
        json.put("time_us", rerun.timeUs());
        if (explanation.goal().latency().isPresent()) {
            json.put("latency_us", rerun.figureUs());
            json.put("latencies_us", rerun.latenciesUs());
        }
        json.put("gain", explanation.gain(rerun));
        return json;
    }
}
