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

/** Simulates measured rows with constants on trial. Rows that describe the same run are simulated once. */
final class RowSimulator {
    private final Parallel parallel;
    private final Runnable simulated;

    /** For each row, the first one that describes the same run. */
    private final Map<Integer, Measurement> twins = new HashMap<>();

    /** {@code simulated} is told of each simulation. */
    RowSimulator(List<Measurement> rows, Parallel parallel, Runnable simulated) {
        this.parallel = parallel;
        this.simulated = simulated;
        Map<List<Object>, Measurement> runs = new HashMap<>();
        for (Measurement row : rows) {
            List<Object> run = List.of(row.scenario().toPlain(), row.pipeUs().keySet());
            twins.put(row.origin().number(), runs.computeIfAbsent(run, unseen -> row));
        }
    }

    List<Prediction> predict(List<Measurement> rows, Chip constants) {
        return predict(rows, List.of(constants)).get(0);
    }

    /** For each set of constants, a prediction of each row. A row keeps its own chip's figures. */
    List<List<Prediction>> predict(List<Measurement> rows, List<Chip> trials) {
        record Run(Measurement row, Chip constants) {}

        Map<Integer, Measurement> distinct = new LinkedHashMap<>();
        rows.forEach(row -> distinct.put(twinOf(row).origin().number(), twinOf(row)));
        Iterator<Run> runs = trials.stream()
                .flatMap(constants -> distinct.values().stream().map(row -> new Run(row, constants)))
                .iterator();
        List<Prediction> results = new ArrayList<>();
        parallel.map(runs, run -> Prediction.of(run.row(), scenario(run.row(), run.constants())), result -> {
            results.add(result);
            simulated.run();
        });

        List<List<Prediction>> all = new ArrayList<>();
        Iterator<Prediction> next = results.iterator();
        for (int trial = 0; trial < trials.size(); trial++) {
            Map<Integer, Prediction> byTwin = new HashMap<>();
            distinct.keySet().forEach(number -> byTwin.put(number, next.next()));
            all.add(rows.stream()
                    .map(row -> forRow(
                            row, requireNonNull(byTwin.get(twinOf(row).origin().number()))))
                    .toList());
        }
        return all;
    }

    private Measurement twinOf(Measurement row) {
        return requireNonNull(twins.get(row.origin().number()));
    }

    private static Scenario scenario(Measurement row, Chip constants) {
        Chip.Builder chip = row.scenario().chip().toBuilder();
        for (Constant constant : Constant.values()) {
            chip.set(constant, constants.get(constant), constants.source(constant.key()));
        }
        return row.scenario().withConstantsOf(chip.build());
    }

    private static Prediction forRow(Measurement row, Prediction twin) {
        return new Prediction(row, twin.timeUs(), twin.bound(), twin.pipeUs(), twin.rooflineUs(), twin.analyticUs());
    }
}
