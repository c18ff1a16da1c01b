package aicsim.serve.engine;

import java.util.Optional;

/** How far a sampled run's predictions were from what it then simulated. */
final class Checks {
    private long count;
    private double missedPicos;
    private double checkedPicos;

    /** @param steps for how many steps, each of about {@code stepPicos}, the prediction had stood */
    void add(double steps, double errorPicos, double stepPicos) {
        count++;
        missedPicos += steps * Math.abs(errorPicos);
        checkedPicos += steps * stepPicos;
    }

    long count() {
        return count;
    }

    /** The mean absolute error of one part, as a share of its step. */
    Optional<Double> error() {
        return checkedPicos == 0 ? Optional.empty() : Optional.of(missedPicos / checkedPicos);
    }
}
