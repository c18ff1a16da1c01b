package aicsim.validate;

import aicsim.study.Parallel;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The simulator against serving runs that were measured on real chips. Each list is in the tables' order. */
public record ServingAccuracy(List<ServingPrediction> points, List<BadRow> skipped, List<BadRow> badRows) {

    /** Simulates every case, and tells {@code done} of each. */
    public static ServingAccuracy of(ServingTables tables, Parallel parallel, Runnable done) {
        Attempts<ServingPrediction> runs = Attempts.of(
                tables.cases().iterator(), row -> row.measurement().origin(), ServingPrediction::of, parallel, done);
        List<BadRow> badRows = Stream.concat(tables.badRows().stream(), runs.badRows().stream())
                .sorted(Comparator.comparingInt(row -> row.origin().number()))
                .toList();
        return new ServingAccuracy(runs.results(), tables.skipped(), badRows);
    }

    /** Of each figure that some row has measured. */
    public Map<ServingFigure, Errors> errors() {
        Map<ServingFigure, Errors> errors = new EnumMap<>(ServingFigure.class);
        for (ServingFigure figure : ServingFigure.values()) {
            Errors.of(points, point -> point.error(figure)).ifPresent(found -> errors.put(figure, found));
        }
        return errors;
    }

    /** Rows without a source are under the empty name. */
    public Map<String, ServingAccuracy> bySource() {
        return Accuracy.groups(
                points, point -> point.origin().source(), rows -> new ServingAccuracy(rows, List.of(), List.of()));
    }

    /** Up to {@code count} points, the largest error of any figure first. */
    public List<ServingPrediction> worst(int count) {
        return points.stream()
                .sorted(Comparator.comparingDouble(point -> -Math.abs(point.worstError())))
                .limit(count)
                .toList();
    }

    /** Why this run fails as a check; none if it passes. Each figure is held to each threshold. */
    public List<String> failures(List<Threshold> thresholds) {
        List<String> failures = new ArrayList<>();
        if (!badRows.isEmpty()) {
            int rows = points.size() + skipped.size() + badRows.size();
            failures.add(badRows.size() + " of " + rows + " cases could not run");
        } else if (points.isEmpty()) {
            failures.add("every row was skipped");
        }
        errors().forEach((figure, errors) -> thresholds.forEach(threshold ->
                threshold.breach(errors).ifPresent(breach -> failures.add(figure.title() + ": " + breach))));
        return failures;
    }
}
