package aicsim.sweep;

import aicsim.scenario.Scenario;
import java.util.List;
import java.util.function.Supplier;

/**
 * One row of a sweep, not yet simulated.
 *
 * @param label what a message calls it
 * @param cells the input's part of the row
 * @param scenario reads it, on whichever thread asks, or says why it cannot run
 */
public record Case(String label, List<String> cells, Supplier<Scenario> scenario) {}
