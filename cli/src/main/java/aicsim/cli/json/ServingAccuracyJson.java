package aicsim.cli.json;

import aicsim.input.Names;
import aicsim.validate.Predictor;
import aicsim.validate.ServingAccuracy;
import aicsim.validate.ServingFigure;
import aicsim.validate.ServingPrediction;
import java.util.List;
import java.util.Map;

/** The document of {@code validate --json} for tables of serving runs. */
public final class ServingAccuracyJson {
    private ServingAccuracyJson() {}

    public static Map<String, Object> of(ServingAccuracy accuracy, int worst, List<String> failures) {
        Map<String, Object> sources = Json.object();
        accuracy.bySource().forEach((name, rows) -> sources.put(name, group(rows)));
        Map<String, Object> json = Json.document();
        json.put("reference", "measured");
        json.put("subject", Predictor.SIMULATION);
        json.put("failures", failures);
        json.put("bad_rows", accuracy.badRows().stream().map(ValidationJson::of).toList());
        json.put("skipped", accuracy.skipped().stream().map(ValidationJson::of).toList());
        json.put("overall", group(accuracy));
        json.put("by_source", sources);
        json.put(
                "rows", accuracy.points().stream().map(ServingAccuracyJson::row).toList());
        json.put(
                "worst",
                accuracy.worst(worst).stream().map(ServingAccuracyJson::miss).toList());
        return json;
    }

    private static Map<String, Object> group(ServingAccuracy rows) {
        Map<String, Object> json = Json.object();
        json.put("cases", rows.points().size());
        rows.errors().forEach((figure, errors) -> json.put(Names.of(figure), ValidationJson.of(errors)));
        return json;
    }

    private static Map<String, Object> row(ServingPrediction point) {
        Map<String, Object> json = ValidationJson.of(point.origin());
        json.put("source", point.origin().source());
        json.put("config", point.config());
        json.put("chip", point.scenario().chip().name());
        json.put("statistic", point.measurement().statistic());
        for (ServingFigure figure : ServingFigure.values()) {
            Map<String, Object> values = Json.object();
            point.measured(figure).ifPresent(value -> values.put("measured", value));
            point.simulated(figure).ifPresent(value -> values.put("simulated", value));
            point.error(figure).ifPresent(error -> values.put("relative_error", error));
            if (!values.isEmpty()) {
                json.put(Names.of(figure), values);
            }
        }
        return json;
    }

    private static Map<String, Object> miss(ServingPrediction point) {
        Map<String, Object> json = ValidationJson.of(point.origin());
        json.put("figure", point.worstFigure());
        json.put("relative_error", point.worstError());
        return json;
    }
}
