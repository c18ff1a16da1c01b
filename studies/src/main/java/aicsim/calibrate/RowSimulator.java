package aicsim.calibrate;

import static java.util.Objects.requireNonNull;

import aicsim.hardware.chip.Chip;
import aicsim.hardware.chip.Constant;
import aicsim.scenario.Scenario;
import aicsim.study.Parallel;
import aicsim.validate.Measurement;
import aicsim.validate.Prediction;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Simulates measured rows with candidate constants. Rows that describe the same run are simulated once. */
final class RowSimulator {
    private final Parallel parallel;
    private final Runnable simulated;

    /** For each row, the first one that describes the same run. */
    private final Map<Integer, Measurement> representatives = new HashMap<>();

    /** {@code simulated} is told of each simulation. */
    RowSimulator(List<Measurement> rows, Parallel parallel, Runnable simulated) {
        this.parallel = parallel;
        this.simulated = simulated;
        Map<List<Object>, Measurement> runs = new HashMap<>();
        for (Measurement row : rows) {
            List<Object> run = List.of(row.scenario().toPlain(), row.pipeUs().keySet());
            representatives.put(row.origin().number(), runs.computeIfAbsent(run, unseen -> row));
        }
    }

    List<Prediction> predict(List<Measurement> rows, Chip constants) {
        return predict(rows, List.of(constants)).get(0);
    }

    /** For each set of constants, a prediction of each row. A row keeps its own chip's figures. */
    List<List<Prediction>> predict(List<Measurement> rows, List<Chip> candidates) {
        record Run(Measurement row, Chip constants) {}

        Map<Integer, Measurement> distinct = new LinkedHashMap<>();
        rows.forEach(row -> distinct.put(representativeOf(row).origin().number(), representativeOf(row)));
        Iterator<Run> runs = candidates.stream()
                .flatMap(constants -> distinct.values().stream().map(row -> new Run(row, constants)))
                .iterator();
        List<Prediction> results = new ArrayList<>();
        parallel.map(
                runs,
                run -> Prediction.of(run.row(), aicsim.replay.Replay.run(scenario(run.row(), run.constants()))),
                result -> {
                    results.add(result);
                    simulated.run();
                });

        List<List<Prediction>> all = new ArrayList<>();
        Iterator<Prediction> next = results.iterator();
        for (int i = 0; i < candidates.size(); i++) {
            Map<Integer, Prediction> byRepresentative = new HashMap<>();
            distinct.keySet().forEach(number -> byRepresentative.put(number, next.next()));
            all.add(rows.stream()
                    .map(row -> forRow(
                            row,
                            requireNonNull(byRepresentative.get(
                                    representativeOf(row).origin().number()))))
                    .toList());
        }
        return all;
    }

    private Measurement representativeOf(Measurement row) {
        return requireNonNull(representatives.get(row.origin().number()));
    }

    private static Scenario scenario(Measurement row, Chip constants) {
        Chip.Builder chip = row.scenario().chip().toBuilder();
        for (Constant constant : Constant.all()) {
            chip.set(constant, constants.get(constant), constants.source(constant.key()));
        }
        return row.scenario().withConstantsOf(chip.build());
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
