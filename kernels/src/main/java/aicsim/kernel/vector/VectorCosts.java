package aicsim.kernel.vector;

import aicsim.hardware.Ints;
import aicsim.hardware.aicore.VectorOp;
import aicsim.hardware.chip.Chip;
import aicsim.hardware.chip.VectorConstants;
import aicsim.hardware.chip.VectorConstants.Own;
import aicsim.kernel.VectorOperand.Shape;
import aicsim.kernel.VectorSteps;

/** What a function costs a vector core of one chip, in cycles. */
final class VectorCosts {
    private final VectorShape shape;
    private final Chip chip;
    private final int passes;
    private final int blocks;
    private final double factor;

    VectorCosts(VectorTiling tiling, Chip chip) {
        this.shape = tiling.shape();
        this.chip = chip;
        this.blocks = tiling.blocks();
        this.passes = tiling.passes();
        this.factor = own(Own.COST);
    }

    private double own(Own constant) {
        return constant.of(shape.function().toString(), chip);
    }

    /**
     * How long a core waits for its turn, if this share of the blocks comes no later. The long code and many
     * arguments of a function that works by rows are the same for all, and L2 serves one address to one core at a time.
     * So is a row that is broadcast.
     */
    double turn(double share) {
        if (shape.isFlat()) {
            return 0;
        }
        boolean sharesRow = shape.operands().inputs().stream().anyMatch(input -> input.shape() == Shape.ROW);
        double each =
                chip.get(VectorConstants.TURN_CYCLES) + (sharesRow ? chip.get(VectorConstants.SHARED_ROW_CYCLES) : 0);
        return (share * blocks - 1) * each;
    }

    /** What the scalar unit has to set up beyond that of every kernel. */
    double ownSetup() {
        return (shape.isFlat() ? 0 : chip.get(VectorConstants.ROW_SETUP_CYCLES)) + own(Own.SETUP);
    }

    /** The scalar unit works out a tile's addresses. */
    double addressing() {
        return chip.get(VectorConstants.TILE_CYCLES);
    }

    /**
     * Vector's work on a tile in one pass, at the rates of {@link VectorOp}. Each pass takes a row an equal share of the
     * steps further, but has to repeat those of the passes before it, whose results found no room.
     */
    double vector(long rows, long columns, int pass) {
        return steps(rows, columns) * (pass + 1) / passes + tails(rows, columns);
    }

    /** A row that ends inside a block of UB needs calls of its own. */
    private double tails(long rows, long columns) {
        boolean ragged = !shape.isFlat() && shape.padded(columns) != columns;
        return ragged ? (double) rows * chip.get(VectorConstants.UNALIGNED_ROW_CYCLES) : 0;
    }

    /** The calls that this takes: one for each step, unless they stay in registers. */
    int calls(int pass) {
        return shape.staysInRegisters()
                ? 1
                : Ints.ceilDiv((shape.steps().count() + shape.function().rowReductions()) * (pass + 1), passes);
    }

    /** Vector waits while the scalar unit fetches each row's sum or maximum, and hands back a factor. */
    double roundTrips(long rows) {
        int trips = shape.axis() == VectorShape.Axis.M ? 0 : shape.function().roundTrips(shape.columns());
        return (double) (rows * trips) * chip.get(VectorConstants.ROUND_TRIP_CYCLES) * own(Own.TRIP);
    }

    /**
     * Each row takes whole registers, and its reductions across their lanes, unless short rows are packed. Along m each
     * row has one lane, and needs no such reduction.
     */
    private double steps(long rows, long columns) {
        VectorSteps steps = shape.steps();
        int lanes = steps.lanes();
        double perElement = factor * steps.cyclesPerElement(shape.fused(), chip.get(VectorConstants.CONFLICT_CYCLES));
        if (shape.axis() == VectorShape.Axis.M) {
            return (double) (Ints.up(rows, lanes) * columns) * perElement;
        }
        if (shape.function().packsRows() && 2 * shape.padded(columns) <= lanes) {
            return (double) (rows * shape.padded(columns)) * perElement;
        }
        return (double) rows
                * steps.cyclesPerRow(columns, perElement, shape.function().rowReductions());
    }
}
