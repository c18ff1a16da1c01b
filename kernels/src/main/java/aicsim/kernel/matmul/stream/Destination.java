package aicsim.kernel.matmul.stream;

import aicsim.core.pipe.Code;
import aicsim.core.pipe.Instruction;
import aicsim.hardware.Ints;
import aicsim.hardware.aicore.VectorOp;
import aicsim.hardware.chip.DataType;
import aicsim.hardware.chip.Family;
import aicsim.hardware.memory.TensorUse;
import aicsim.hardware.memory.TensorView;
import aicsim.input.Names;
import aicsim.kernel.VectorFunction;
import aicsim.kernel.matmul.order.Tile;
import aicsim.kernel.matmul.spec.Footprint;
import aicsim.kernel.matmul.spec.MatmulShape;
import aicsim.kernel.matmul.work.Job;
import java.util.List;
import java.util.Optional;

/**
 * C, and what the vector cores do to accumulators that pass through them on the way there: the epilogue, or else a cast.
 *
 * @param second the epilogue's other input, if it has one
 */
record Destination(TensorUse c, Optional<TensorUse> second, Footprint footprint) {
    /** Finishes pieces on one vector core. */
    interface Finisher {
        /** {@code loads} bring the piece's accumulators, unless they are in UB; more may be added to the list. */
        void finish(Code out, Box piece, List<Instruction> loads);
    }

    /** Where a job's accumulators lie among all of the matmul's. */
    Box boxOf(Job job) {
        Tile tile = job.tile();
        MatmulShape shape = footprint.shape();
        if (footprint.tiling().strategy().stacksBatches()) {
            long row = (long) tile.batch() * shape.m() + tile.row();
            return new Box(0, row, tile.column(), job.batches() * tile.rows(), tile.columns());
        }
        return new Box(shape.isGrouped() ? 0 : tile.batch(), tile.row(), tile.column(), tile.rows(), tile.columns());
    }

    /** The most elements of a piece, for each of which so many accumulators are loaded. */
    int pieceElements(int accumulators) {
        int outBits = footprint.shape().outType().bits();
        return footprint.pieceElements(
                Math.max(outBits, accumulators * Float.SIZE + (second.isPresent() ? outBits : 0)));
    }

    int instructionsPerPiece(int accumulators) {
        return accumulators + (second.isPresent() ? 3 : 2);
    }

    /** A finisher that first adds up so many partial sums. */
    Finisher finisher(CoreSetup site, VectorSide vector, int parts) {
        MatmulShape shape = footprint.shape();
        Family family = footprint.chip().family();
        VectorFunction function = shape.epilogue().orElse(VectorFunction.CAST);
        int perOutput = shape.pairsColumns() ? 2 : 1;
        double adding = perOutput * (parts - 1) * VectorOp.ARITHMETIC.cyclesPerElement(family, Float.SIZE);
        Sized compute = vector.function(
                parts > 1 ? "add parts, " + Names.of(function) : Names.of(function),
                adding + function.cyclesPerElement(family, DataType.FP32, shape.outType()));
        TensorView view = site.launch.view(c);
        Optional<TensorView> secondView = second.map(site.launch::view);
        return (out, piece, loads) -> {
            Box result = new Box(
                    piece.plane(),
                    piece.row(),
                    piece.column() / perOutput,
                    piece.rows(),
                    Ints.ceilDiv(piece.columns(), perOutput));
            if (secondView.isPresent()) {
                loads.add(vector.core.load("load epilogue input", result.in(secondView.get())));
            }
            vector.pass(out, loads, compute.of(result.elements()), vector.core.store("store C", result.in(view)));
        };
    }
}
