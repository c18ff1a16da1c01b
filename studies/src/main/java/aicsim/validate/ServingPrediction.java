package aicsim.validate;

import aicsim.input.InputException;
import aicsim.result.ServeResult;
import aicsim.scenario.Scenario;
import aicsim.study.Contention;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A measured serving run beside its simulation. They have at least one figure in common. */
public record ServingPrediction(ServingMeasurement measurement, Scenario scenario, Map<ServingFigure, Double> figures) {

    static ServingPrediction of(ServingTables.Case row) {
        ServeResult run = Contention.withoutCauses(row.scenario()).serve().orElseThrow();
        if (!run.rejected().isEmpty()) {
            throw new InputException(
                    "the simulated engine rejects " + run.rejected().size() + " of the requests: "
                            + String.join("; ", run.rejections().keySet()));
        }
        ServingPrediction prediction = new ServingPrediction(
                row.measurement(), row.scenario(), row.measurement().figuresOf(run));
        if (prediction.compared().findAny().isEmpty()) {
            throw new InputException("answers of one token have no TPOT or ITL, and nothing else was measured");
        }
        return prediction;
    }

    public CaseOrigin origin() {
        return measurement.origin();
    }

    /** The file of the model's config. */
    public String config() {
        return scenario.serve().orElseThrow().config().source();
    }

    public Optional<Double> measured(ServingFigure figure) {
        return Optional.ofNullable(measurement.figures().get(figure));
    }

    public Optional<Double> simulated(ServingFigure figure) {
        return Optional.ofNullable(figures.get(figure));
    }

    /** Signed, and relative to the measured value. */
    public Optional<Double> error(ServingFigure figure) {
        return measured(figure).flatMap(real -> simulated(figure).map(ours -> Errors.relative(ours, real)));
    }

    public ServingFigure worstFigure() {
        return compared()
                .max(Comparator.comparingDouble(figure -> Math.abs(error(figure).orElseThrow())))
                .orElseThrow();
    }

    public double worstError() {
        return error(worstFigure()).orElseThrow();
    }

    private Stream<ServingFigure> compared() {
        return Stream.of(ServingFigure.values()).filter(figure -> error(figure).isPresent());
    }
}
