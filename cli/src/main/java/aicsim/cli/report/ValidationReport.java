package aicsim.cli.report;

import aicsim.cli.files.OutputFile;
import aicsim.cli.json.Json;
import aicsim.cli.json.ValidationJson;
import aicsim.result.Decimals;
import aicsim.validate.Accuracy;
import aicsim.validate.Agreement;
import aicsim.validate.CaseOrigin;
import aicsim.validate.CaseOutcome;
import aicsim.validate.PairOrder;
import aicsim.validate.Prediction;
import aicsim.validate.Predictor;
import aicsim.validate.Validation;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The page of a validation: of the simulator against measured times, or of a formula against the simulator. */
public final class ValidationReport {
    /** The cases of the largest errors are always drawn, and so many others. */
    private static final int WORST = 100;

    private static final int OTHERS = 4_000;
    private static final int MOST_ROWS = 30;

    /**
     * One case.
     *
     * @param cause the largest reason why the closed form and the simulation differ; may be empty
     */
    private record Point(
            CaseOrigin origin,
            String kernel,
            String chip,
            String bound,
            double referenceUs,
            double timeUs,
            String cause) {
        static Point of(Prediction point) {
            return new Point(
                    point.measurement().origin(),
                    point.measurement().summary(),
                    point.measurement().chip(),
                    point.bound(),
                    point.measurement().timeUs(),
                    point.timeUs(),
                    "");
        }

        static Stream<Point> of(CaseOutcome point, Predictor subject) {
            String cause = point.causesUs().entrySet().stream()
                    .filter(part -> subject == Predictor.ANALYTIC)
                    .max(Comparator.comparingDouble(part -> Math.abs(part.getValue())))
                    .map(part -> part.getKey().title())
                    .orElse("");
            return point.micros(subject).stream()
                    .map(micros -> new Point(
                            point.origin(),
                            point.kernel(),
                            point.chip(),
                            point.bound(),
                            point.timeUs(),
                            micros,
                            cause));
        }

        double errorSize() {
            return Math.abs(timeUs / referenceUs - 1);
        }

        List<Object> packed() {
            return List.of(
                    origin.label(),
                    kernel,
                    chip,
                    bound,
                    Decimals.charted(referenceUs),
                    Decimals.charted(timeUs),
                    cause);
        }

        /** For the table of the worst, which has every digit and says where a case is from. */
        List<Object> whole() {
            return List.of(
                    origin.label(), kernel, chip, bound, referenceUs, timeUs, cause, origin.source(), origin.note());
        }
    }

    private ValidationReport() {}

    /** {@code failures} are the reasons for which the run failed, if it did. */
    public static void write(OutputFile file, Validation validation, List<String> failures) {
        Map<String, Object> data = Json.document();
        data.put("subject", validation.subject());
        data.put("failures", failures);
        data.put("bad_count", validation.badRows().size());
        data.put(
                "bad_rows",
                validation.badRows().stream()
                        .limit(MOST_ROWS)
                        .map(row -> List.of(row.origin().label(), row.reason()))
                        .toList());
        data.put(
                "models",
                Stream.of(Predictor.values())
                        .flatMap(model -> validation.errors(model).stream()
                                .map(errors -> List.of(model, ValidationJson.of(errors))))
                        .toList());
        if (validation instanceof Accuracy accuracy) {
            describe(accuracy, data);
        } else if (validation instanceof Agreement agreement) {
            describe(agreement, data);
        }
        Page.write(file, data, "parity.js", "validate.js");
    }

    private static void describe(Accuracy accuracy, Map<String, Object> data) {
        PairOrder order = accuracy.order();
        data.put("reference", "measured");
        data.put("cases", cases(accuracy.points().stream().map(Point::of)));
        data.put("pairs", List.of(order.right(), order.comparisons()));
        data.put(
                "groups",
                List.of(
                        groups("source", accuracy.bySource(), Predictor.SIMULATION),
                        groups("chip", accuracy.byChip(), Predictor.SIMULATION)));
    }

    private static void describe(Agreement agreement, Map<String, Object> data) {
        Predictor subject = agreement.subject();
        data.put("reference", "simulated");
        data.put("cases", cases(agreement.points().stream().flatMap(point -> Point.of(point, subject))));
        data.put(
                "causes",
                agreement.causes().entrySet().stream()
                        .map(cause -> List.of(cause.getKey().title(), ValidationJson.of(cause.getValue())))
                        .toList());
        data.put(
                "groups",
                List.of(
                        groups("branch", agreement.byBranch(), subject),
                        groups("largest term", agreement.byTerm(), subject),
                        groups("size", agreement.bySize(), subject),
                        groups("bound", agreement.byBound(), subject)));
    }

    /** The largest error first. */
    private static List<Object> cases(Stream<Point> points) {
        List<Point> all = points.sorted(
                        Comparator.comparingDouble(Point::errorSize).reversed())
                .toList();
        int worst = Math.min(WORST, all.size());
        List<Object> cases = new ArrayList<>();
        all.subList(0, worst).forEach(point -> cases.add(point.whole()));
        all.stream()
                .skip(worst)
                .filter(new RandomSubset<>(all.size() - worst, OTHERS))
                .forEach(point -> cases.add(point.packed()));
        return cases;
    }

    private static Map<String, Object> groups(String by, Map<String, ? extends Validation> groups, Predictor subject) {
        List<Object> rows = new ArrayList<>();
        groups.forEach((name, group) ->
                group.errors(subject).ifPresent(errors -> rows.add(List.of(name, ValidationJson.of(errors)))));
        Map<String, Object> data = Json.object();
        data.put("by", by);
        data.put("count", rows.size());
        data.put("rows", rows.stream().limit(MOST_ROWS).toList());
        return data;
    }
}
