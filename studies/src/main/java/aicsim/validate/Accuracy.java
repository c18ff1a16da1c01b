package aicsim.validate;

import aicsim.hardware.aicore.PipeKind;
import aicsim.hardware.chip.ErrorRange;
import aicsim.scenario.Scenario;
import aicsim.study.Parallel;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;

/** The simulator, and simpler models, against times measured on real chips. The points are in the tables' order. */
public record Accuracy(List<Prediction> points, List<BadRow> badRows) implements Validation {
    public static final int LONG_KERNEL_US = ErrorRange.Length.LONG_US;

    /** How many rows have a range, and how many of their measured times lie inside it. */
    public record InRange(int checked, int inside) {
        public double share() {
            return (double) inside / checked;
        }
    }

    public Accuracy(List<Prediction> points) {
        this(points, List.of());
    }

    /** Simulates every row, and tells {@code done} of each. */
    public static Accuracy of(Tables tables, Parallel parallel, Runnable done) {
        Attempts<Prediction> rows = Attempts.of(
                tables.rows().iterator(),
                TableRow::origin,
                row -> Prediction.of(Measurement.read(row)),
                parallel,
                done);
        return new Accuracy(rows.results(), rows.badRows());
    }

    @Override
    public Predictor subject() {
        return Predictor.SIMULATION;
    }

    @Override
    public Optional<Errors> errors(Predictor predictor) {
        return Errors.of(points, point -> point.error(predictor));
    }

    @Override
    public List<Scenario> worstScenarios(int count) {
        return worst(count).stream()
                .map(point -> point.measurement().scenario())
                .toList();
    }

    /** The simulated busy times of the pipes that were measured. */
    public Map<PipeKind, Errors> pipeErrors() {
        Map<PipeKind, Errors> pipes = new EnumMap<>(PipeKind.class);
        PipeKind.ALL.forEach(
                pipe -> Errors.of(points, point -> point.error(pipe)).ifPresent(found -> pipes.put(pipe, found)));
        return pipes;
    }

    @Override
    public Optional<InRange> inRange() {
        List<Boolean> inside = points.stream()
                .flatMap(point -> point
                        .range()
                        .map(range -> range.contains(point.measurement().timeUs()))
                        .stream())
                .toList();
        return inside.isEmpty()
                ? Optional.empty()
                : Optional.of(new InRange(inside.size(), Collections.frequency(inside, true)));
    }

    public Accuracy longKernels() {
        return new Accuracy(points.stream()
                .filter(point -> point.measurement().timeUs() >= LONG_KERNEL_US)
                .toList());
    }

    /** Rows without a source are under the empty name. */
    public Map<String, Accuracy> bySource() {
        return by(Measurement::source);
    }

    public Map<String, Accuracy> byTable() {
        return by(Measurement::table);
    }

    public Map<String, Accuracy> byOp() {
        return by(row -> row.subject().op());
    }

    public Map<String, Accuracy> byChip() {
        return by(Measurement::chip);
    }

    public PairOrder order() {
        Map<String, Accuracy> pairs = by(Measurement::pair);
        pairs.remove("");
        return PairOrder.of(pairs);
    }

    /** Up to {@code count} points, the simulation's largest error first. */
    public List<Prediction> worst(int count) {
        return points.stream()
                .sorted(Comparator.comparingDouble(point -> -Math.abs(point.error())))
                .limit(count)
                .toList();
    }

    private Map<String, Accuracy> by(Function<Measurement, String> name) {
        return groups(points, point -> name.apply(point.measurement()), Accuracy::new);
    }

    /** Each group is under the first spelling of its name. */
    static <P, G> Map<String, G> groups(List<P> points, Function<P, String> name, Function<List<P>, G> group) {
        Map<String, List<P>> byFolded = new TreeMap<>();
        for (P point : points) {
            String folded = Measurement.fold(name.apply(point));
            byFolded.computeIfAbsent(folded, unseen -> new ArrayList<>()).add(point);
        }
        Map<String, G> groups = new LinkedHashMap<>();
        byFolded.values().forEach(rows -> groups.put(name.apply(rows.get(0)), group.apply(rows)));
        return groups;
    }
}
