package aicsim.cli.json;

import aicsim.input.Names;
import aicsim.validate.Accuracy;
import aicsim.validate.Agreement;
import aicsim.validate.BadRow;
import aicsim.validate.CaseOrigin;
import aicsim.validate.CaseOutcome;
import aicsim.validate.Errors;
import aicsim.validate.PairOrder;
import aicsim.validate.Prediction;
import aicsim.validate.Predictor;
import aicsim.validate.Validation;
import aicsim.validate.Violation;
import java.util.List;
import java.util.Map;

/** The document of {@code validate --json}. */
public final class ValidationJson {
    private ValidationJson() {}

    /** {@code failures} are the reasons for which the run failed, if it did. */
    public static Map<String, Object> of(Validation validation, int worst, List<String> failures) {
        return validation instanceof Accuracy accuracy
                ? ofAccuracy(accuracy, worst, failures)
                : ofAgreement((Agreement) validation, worst, failures);
    }

    private static Map<String, Object> ofAccuracy(Accuracy accuracy, int worst, List<String> failures) {
        Map<String, Object> json = start("measured", accuracy, failures);
        json.put("from_100_us", models(accuracy.longKernels()));
        json.put("by_table", groups(accuracy.byTable()));
        json.put("by_op", groups(accuracy.byOp()));
        json.put("by_source", groups(accuracy.bySource()));
        json.put("by_chip", groups(accuracy.byChip()));
        json.put("pipes", named(accuracy.pipeErrors()));
        json.put("pairs", of(accuracy.order()));
        json.put("worst", accuracy.worst(worst).stream().map(ValidationJson::of).toList());
        return json;
    }

    private static Map<String, Object> ofAgreement(Agreement agreement, int worst, List<String> failures) {
        Map<String, Object> json = start("simulation", agreement, failures);
        json.put("by_branch", groups(agreement.byBranch()));
        json.put("by_term", groups(agreement.byTerm()));
        json.put("by_size", groups(agreement.bySize()));
        json.put("by_bound", groups(agreement.byBound()));
        json.put("causes", named(agreement.causes()));
        json.put(
                "broken_invariants",
                agreement.broken().stream()
                        .flatMap(point -> point.violations().stream().map(violation -> of(point, violation)))
                        .toList());
        json.put(
                "worst",
                agreement.worst(worst).stream()
                        .map(point -> of(point, agreement.subject()))
                        .toList());
        return json;
    }

    public static Map<String, Object> of(Errors errors) {
        Map<String, Object> json = Json.object();
        json.put("count", errors.count());
        json.put("median", errors.median());
        json.put("mean", errors.mean());
        json.put("p90", errors.p90());
        json.put("max", errors.max());
        json.put("bias", errors.bias());
        return json;
    }

    private static Map<String, Object> start(String reference, Validation all, List<String> failures) {
        Map<String, Object> json = Json.document();
        json.put("reference", reference);
        json.put("subject", all.subject());
        json.put("failures", failures);
        json.put("bad_rows", all.badRows().stream().map(ValidationJson::of).toList());
        json.put("overall", models(all));
        return json;
    }

    private static Map<String, Object> groups(Map<String, ? extends Validation> groups) {
        Map<String, Object> json = Json.object();
        groups.forEach((name, group) -> json.put(name, models(group)));
        return json;
    }

    private static Map<String, Object> models(Validation group) {
        Map<String, Object> json = Json.object();
        json.put("cases", group.points().size());
        for (Predictor model : Predictor.values()) {
            group.errors(model).ifPresent(errors -> json.put(Names.of(model), of(errors)));
        }
        group.inRange().ifPresent(rows -> json.put("in_range", of(rows)));
        return json;
    }

    private static Map<String, Object> of(Accuracy.InRange rows) {
        Map<String, Object> json = Json.object();
        json.put("checked", rows.checked());
        json.put("inside", rows.inside());
        json.put("share", rows.share());
        return json;
    }

    private static Map<String, Object> named(Map<? extends Enum<?>, Errors> distributions) {
        Map<String, Object> json = Json.object();
        distributions.forEach((name, errors) -> json.put(Names.of(name), of(errors)));
        return json;
    }

    private static Map<String, Object> of(CaseOutcome point, Predictor subject) {
        Map<String, Object> json = of(point.origin());
        json.put("chip", point.chip());
        json.put("timing", point.timing());
        json.put("kernel", point.kernel());
        json.put("time_us", point.timeUs());
        json.put("bound", point.bound());
        point.predictedUs().ifPresent(micros -> json.put("predicted_us", micros));
        point.error(subject).ifPresent(error -> json.put("relative_error", error));
        point.analytic().ifPresent(formula -> {
            json.put("analytic_us", formula.micros());
            json.put("branch", formula.branch());
            json.put("causes_us", point.causesUs());
        });
        return json;
    }

    private static Map<String, Object> of(CaseOutcome point, Violation violation) {
        Map<String, Object> json = of(point.origin());
        json.put("invariant", violation.invariant());
        json.put("detail", violation.detail());
        return json;
    }

    private static Map<String, Object> of(PairOrder order) {
        Map<String, Object> json = Json.object();
        json.put("comparisons", order.comparisons());
        json.put("right", order.right());
        json.put("misses", order.misses().stream().map(ValidationJson::of).toList());
        return json;
    }

    private static Map<String, Object> of(PairOrder.Miss miss) {
        Map<String, Object> json = Json.object();
        json.put("pair", miss.pair());
        json.put("wrong", miss.wrong());
        json.put("faster", of(miss.faster()));
        json.put("slower", of(miss.slower()));
        return json;
    }

    private static Map<String, Object> of(Prediction point) {
        Map<String, Object> json = of(point.measurement().origin());
        json.put("kernel", point.measurement().summary());
        json.put("measured_us", point.measurement().timeUs());
        json.put("time_us", point.timeUs());
        json.put("relative_error", point.error());
        json.put("bound", point.bound());
        return json;
    }

    static Map<String, Object> of(BadRow row) {
        Map<String, Object> json = of(row.origin());
        json.put("error", row.reason());
        return json;
    }

    static Map<String, Object> of(CaseOrigin origin) {
        Map<String, Object> json = Json.object();
        json.put("place", origin.place().toString());
        json.put("id", origin.id());
        return json;
    }
}
