package aicsim.kernel.matmul.stream;

import aicsim.core.pipe.Instruction;
import aicsim.hardware.aicore.VectorOp;
import aicsim.hardware.chip.Family;
import aicsim.hardware.memory.TensorView;
import aicsim.kernel.emit.Box;
import aicsim.kernel.emit.Pieces;
import aicsim.kernel.emit.Programs;
import aicsim.kernel.emit.SizeCache;
import aicsim.kernel.emit.Slots;
import aicsim.kernel.matmul.spec.Footprint;
import aicsim.kernel.matmul.work.Job;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * The vector cores' side of weight-only quantisation. Each loads half of every chunk of B, casts it to Cube's type, adds
 * an offset and multiplies by a scale.
 *
 * @param scales B's MX scales, if they are applied here and not by Cube
 */
record WeightConversion(InputTensor weights, Optional<InputTensor> scales, Footprint footprint) {

    int chunkK() {
        return footprint.tiling().l1Kb();
    }

    /**
     * Has a vector core fill its half of a slot with each chunk.
     *
     * @param transfer takes a converted piece out of UB, given its place among the slots
     */
    void convertOn(CoreSetup setup, VectorCoreSetup vector, Slots handover, Function<Box, Instruction> transfer) {
        Slots slots = handover.half(vector.half);
        TensorView view = setup.launch.view(weights.use());
        Optional<TensorView> scaleView = scales.map(operand -> setup.launch.view(operand.use()));
        SizeCache<Instruction> convert = vector.function("convert B", cyclesPerElement());
        int pieceElements = pieceElements(footprint);
        vector.forEachJob(job -> Programs.counting(job.kFrom(), job.kTo(), chunkK(), (out, k) -> {
            Box chunk = weights.box(job, (int) k, (int) Math.min(job.kTo(), k + chunkK()));
            Pieces pieces = Pieces.ofAtMost(chunk.half(vector.half), pieceElements);
            long plane = slots.nextPlane(setup.core);
            slots.acquire(out);
            for (long i = 0, count = pieces.count(); i < count; i++) {
                Box piece = pieces.get(i);
                vector.load(out, weights.loadName(), piece.in(view));
                if (scaleView.isPresent()) {
                    vector.load(out, "load scales of B", scalesOf(piece).in(scaleView.get()));
                }
                vector.finish(out, convert, piece, transfer.apply(piece.inCopyOf(chunk, plane)));
            }
            slots.publish(out);
        }));
    }

    /** The cube core's side, which copies converted chunks from L1 to L0. */
    InputPath.Feed feed(CoreSetup setup, Slots l1, ChunkFeed.Filler filler) {
        return new ChunkFeed(setup.cube, List.of(weights), chunkK(), footprint, l1, filler);
    }

    double instructions(Job job) {
        int whole = job.depth() / chunkK();
        return L0Copies.steps(job, footprint)
                + (scales.isPresent() ? 4 : 3) * (whole * pieces(job, chunkK()) + pieces(job, job.depth() % chunkK()));
    }

    private double pieces(Job job, int depth) {
        return depth == 0 ? 0 : Pieces.ofHalves(weights.box(job, 0, depth), pieceElements(footprint));
    }

    private Box scalesOf(Box piece) {
        int row = (int) piece.row();
        int column = (int) piece.column();
        return weights.kInner()
                ? scales.orElseThrow().box((int) piece.plane(), row, piece.rows(), column, column + piece.columns())
                : scales.orElseThrow().box((int) piece.plane(), column, piece.columns(), row, row + piece.rows());
    }

    static int pieceElements(Footprint footprint) {
        return footprint.pieceElements(footprint.shape().type().bits());
    }

    private double cyclesPerElement() {
        Family family = footprint.chip().family();
        int bits = footprint.shape().type().bits();
        return VectorOp.CAST.cyclesPerElement(family, bits) + 2 * VectorOp.ARITHMETIC.cyclesPerElement(family, bits);
    }
}
