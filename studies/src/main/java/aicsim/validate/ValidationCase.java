package aicsim.validate;

import aicsim.scenario.Scenario;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * One case on which a model is to be compared with the simulation. It is read only when asked for, on any thread.
 *
 * @param predictedUs by the user's own model
 */
public record ValidationCase(CaseOrigin origin, Supplier<Scenario> scenario, Supplier<Optional<Double>> predictedUs) {}
