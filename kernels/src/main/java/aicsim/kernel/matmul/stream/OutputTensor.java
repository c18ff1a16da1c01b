package aicsim.kernel.matmul.stream;

import aicsim.core.pipe.Instruction;
import aicsim.core.pipe.Program;
import aicsim.hardware.Ints;
import aicsim.hardware.aicore.VectorOp;
import aicsim.hardware.chip.DataType;
import aicsim.hardware.chip.Family;
import aicsim.hardware.memory.TensorUse;
import aicsim.hardware.memory.TensorView;
import aicsim.kernel.VectorFunction;
import aicsim.kernel.emit.Box;
import aicsim.kernel.emit.Pieces;
import aicsim.kernel.emit.SizeCache;
import aicsim.kernel.matmul.order.Tile;
import aicsim.kernel.matmul.spec.Footprint;
import aicsim.kernel.matmul.spec.MatmulShape;
import aicsim.kernel.matmul.spec.StorePath;
import aicsim.kernel.matmul.work.Job;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * C, and what the vector cores do to accumulators on their way there: the epilogue, or else a cast or a dequantisation.
 *
 * @param epilogueInput the epilogue's other input, if it has one
 */
record OutputTensor(TensorUse c, Optional<TensorUse> epilogueInput, Footprint footprint) {
    /** A workspace through which accumulators pass: a plane for each of the sums that make up a tile. */
    record Staging(String loadName, TensorView workspace, int sums) {}

    /** The work of one vector core. */
    interface Finisher {
        /** Turns its share of a tile into C. A staged tile's sums lie in the planes from the given one on. */
        Program of(Box share, Box tile, long firstPlane);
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
        int loadedBits = accumulators * Float.SIZE + (epilogueInput.isPresent() ? outBits : 0);
        return footprint.pieceElements(Math.max(outBits, loadedBits));
    }

    /** About how many instructions the two vector cores need to finish their halves of a tile. */
    double instructionsOfHalves(Box tile, int accumulators) {
        return instructionsPerPiece(accumulators) * Pieces.ofHalves(tile, pieceElements(accumulators));
    }

    int instructionsPerPiece(int accumulators) {
        return accumulators + (epilogueInput.isPresent() ? 3 : 2);
    }

    /** Goes a piece at a time: loads the staged sums, unless the tile is in UB, adds them, finishes and stores. */
    Finisher finisher(CoreSetup setup, VectorCoreSetup vector, @Nullable Staging staging) {
        int sums = staging == null ? 0 : staging.sums();
        MatmulShape shape = footprint.shape();
        Family family = footprint.chip().family();
        VectorFunction function = shape.epilogue()
                .orElse(
                        shape.multipliesIntegers() && footprint.tiling().storeVia() == StorePath.WORKSPACE
                                ? VectorFunction.DEQUANT
                                : VectorFunction.CAST);
        int perOutput = shape.pairsColumns() ? 2 : 1;
        double adding = perOutput * Math.max(0, sums - 1) * VectorOp.ARITHMETIC.cyclesPerElement(family, Float.SIZE);
        SizeCache<Instruction> compute = vector.function(
                sums > 1 ? "add parts, " + function : function.toString(),
                adding + function.cyclesPerElement(family, DataType.FP32, shape.outType()));
        TensorView view = setup.launch.view(c);
        Optional<TensorView> inputView = epilogueInput.map(setup.launch::view);

        int elements = pieceElements(sums);
        return (share, tile, firstPlane) -> Pieces.ofAtMost(share, elements).each((out, piece) -> {
            for (int sum = 0; staging != null && sum < sums; sum++) {
                Box staged = piece.inCopyOf(tile, firstPlane + sum);
                vector.load(out, staging.loadName(), staged.in(staging.workspace()));
            }
            int columns = Ints.ceilDiv(piece.columns(), perOutput);
            Box result = new Box(piece.plane(), piece.row(), piece.column() / perOutput, piece.rows(), columns);
            if (inputView.isPresent()) {
                vector.load(out, "load epilogue input", result.in(inputView.get()));
            }
            vector.finish(out, compute, result, vector.core.store("store C", result.in(view)));
        });
    }
}
