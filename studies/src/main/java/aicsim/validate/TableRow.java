package aicsim.validate;

import aicsim.hardware.chip.Timing;
import aicsim.input.Quantity;
import aicsim.scenario.Scenario;
import aicsim.sweep.CaseTable;
import aicsim.table.Row;
import java.util.Optional;

/** A row of a table of cases, not yet understood. Its methods throw an InputException that says why it cannot be. */
record TableRow(CaseOrigin origin, String tableName, CaseTable table, TimeColumn measured, Row row) {
    private static final String USER = "a table of kernel times";
    private static final double SHORTEST_US = 1e-6;
    private static final double LONGEST_US = 1e12;

    Scenario scenario() {
        return table.scenario(row).ofKernels(USER);
    }

    Scenario scenario(Timing usual) {
        return table.scenario(row, usual).ofKernels(USER);
    }

    double measuredUs() {
        double scale = measured.microsPerUnit();
        return scale
                * row.number(measured.name())
                        .orElseGet(() -> row.require(measured.name()))
                        .as(Quantity.NUMBER, SHORTEST_US / scale, LONGEST_US / scale);
    }

    /** Empty if the table has no such column. */
    Optional<Double> predictedUs() {
        return row.header().has(Tables.PREDICTED) ? Optional.of(requiredMicros(Tables.PREDICTED)) : Optional.empty();
    }

    /** A pipe's busy time. Profilers write 0 for a pipe that they did not time, so that is none. */
    Optional<Double> busyMicros(String column) {
        return micros(column, 0).filter(micros -> micros >= SHORTEST_US);
    }

    private double requiredMicros(String column) {
        return micros(column, SHORTEST_US).orElseThrow(() -> row.place().error(column + ": is required"));
    }

    private Optional<Double> micros(String column, double least) {
        return row.number(column).map(value -> value.as(Quantity.NUMBER, least, LONGEST_US));
    }
}
