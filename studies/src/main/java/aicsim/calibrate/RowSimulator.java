package aicsim.calibrate;

import static java.util.Objects.requireNonNull;

import aicsim.hardware.chip.Chip;
import aicsim.hardware.chip.Constant;
import aicsim.replay.Replay;
import aicsim.result.Result;
import aicsim.scenario.Scenario;
import aicsim.study.Parallel;
import aicsim.validate.Measurement;
import aicsim.validate.Prediction;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Simulates measured rows with candidate constants. Rows that describe the same run are simulated once. */
final class RowSimulator {
    private final Parallel parallel;
    private final Runnable simulated;

    /** For each row, the first one that describes the same run. */
    private final Map<Integer, Measurement> representatives = new HashMap<>();

    private final Map<Integer, Set<Constant>> constantsRead = new HashMap<>();

    /** {@code simulated} is told of each simulation. */
    RowSimulator(List<Measurement> rows, Parallel parallel, Runnable simulated) {
        this.parallel = parallel;
        this.simulated = simulated;
        Map<List<Object>, Measurement> runs = new HashMap<>();
        for (Measurement row : rows) {
            List<Object> run = List.of(
                    row.scenario().toPlain(), row.subject().name(), row.pipeUs().keySet(), row.blockDim());
            representatives.put(row.origin().number(), runs.computeIfAbsent(run, unseen -> row));
        }
    }

    /** A row keeps its own chip's figures. */
    List<Prediction> predict(List<Measurement> rows, Chip constants) {
        record Run(Prediction prediction, Set<Constant> read) {}

        Map<Integer, Measurement> distinct = new HashMap<>();
        rows.forEach(row -> distinct.put(numberOf(row), representativeOf(row)));
        Map<Integer, Prediction> results = new HashMap<>();
        parallel.map(
                // The longest first, so that no thread is left to finish one alone.
                distinct.values().stream()
                        .sorted(Comparator.comparingDouble(Effort::sizeOf).reversed())
                        .iterator(),
                row -> {
                    Set<Constant> read = new HashSet<>();
                    Result result = Replay.run(scenario(row, constants, read::add));
                    return new Run(Prediction.of(row, result), read);
                },
                run -> {
                    int number = numberOf(run.prediction().measurement());
                    results.put(number, run.prediction());
                    constantsRead
                            .computeIfAbsent(number, first -> new HashSet<>())
                            .addAll(run.read());
                    simulated.run();
                });
        return rows.stream()
                .map(row -> forRow(row, requireNonNull(results.get(numberOf(row)))))
                .toList();
    }

    /** Whether any run of the row so far has read the constant. If none has, its time does not depend on it. */
    boolean reads(Measurement row, Constant constant) {
        return requireNonNull(constantsRead.get(numberOf(row))).contains(constant);
    }

    private int numberOf(Measurement row) {
        return representativeOf(row).origin().number();
    }

    private Measurement representativeOf(Measurement row) {
        return requireNonNull(representatives.get(row.origin().number()));
    }

    private static Scenario scenario(Measurement row, Chip constants, Consumer<Constant> watcher) {
        Chip.Builder chip = row.scenario().chip().toBuilder();
        for (Constant constant : Constant.all()) {
            chip.set(constant, constants.get(constant), constants.source(constant.key()));
        }
        return row.scenario().withConstantsOf(chip.buildWatched(watcher));
    }

    private static Prediction forRow(Measurement row, Prediction shared) {
        return new Prediction(
                row,
                shared.timeUs(),
                shared.range(),
                shared.bound(),
                shared.pipeUs(),
                shared.rooflineUs(),
                shared.analyticUs());
    }
}
