package aicsim.validate;

import aicsim.hardware.aicore.PipeKind;
import aicsim.input.Names;
import aicsim.scenario.Scenario;
import aicsim.study.Parallel;
import java.text.Normalizer;
import java.util.ArrayList;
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
    /** From here up, the launch and the timer's noise hardly matter. */
    public static final int LONG_KERNEL_US = 100;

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

    /** Names that differ only in case or Unicode form are one group, under the first spelling. */
    private Map<String, Accuracy> by(Function<Measurement, String> name) {
        Map<String, List<Prediction>> byFolded = new TreeMap<>();
        for (Prediction point : points) {
            String folded = Names.lower(Normalizer.normalize(name.apply(point.measurement()), Normalizer.Form.NFKC));
            byFolded.computeIfAbsent(folded, unseen -> new ArrayList<>()).add(point);
        }
        Map<String, Accuracy> groups = new LinkedHashMap<>();
        byFolded.values().forEach(rows -> groups.put(name.apply(rows.get(0).measurement()), new Accuracy(rows)));
        return groups;
    }
}
