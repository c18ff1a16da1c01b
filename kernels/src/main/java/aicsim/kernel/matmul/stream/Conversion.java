package aicsim.kernel.matmul.stream;

import aicsim.core.pipe.Instruction;
import aicsim.core.pipe.Program;
import aicsim.hardware.aicore.Slots;
import aicsim.hardware.aicore.VectorOp;
import aicsim.hardware.chip.Family;
import aicsim.hardware.memory.TensorView;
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
record Conversion(InputTensor weights, Optional<InputTensor> scales, Footprint footprint) {
    /** Takes a converted piece out of UB. */
    interface Delivery {
        /** {@code chunks} is how many chunks this core converted before. */
        Instruction of(Box piece, Box chunk, long chunks);
    }

    int chunkK() {
        return footprint.tiling().l1Kb();
    }

    /** The stage that fills this vector core's half of a slot with each chunk. */
    Function<Job, Program> stage(CoreSetup site, VectorSide vector, Slots slots, Delivery delivery) {
        TensorView view = site.launch.view(weights.use());
        Optional<TensorView> scaleView = scales.map(operand -> site.launch.view(operand.use()));
        Sized convert = vector.function("convert B", cyclesPerElement());
        int pieceElements = pieceElements(footprint);
        return new Function<>() {
            private long chunks;

            @Override
            public Program apply(Job job) {
                return Programs.counting(job.kFrom(), job.kTo(), chunkK(), (out, k) -> {
                    Box chunk = weights.box(job, (int) k, (int) Math.min(job.kTo(), k + chunkK()));
                    Pieces pieces = Pieces.ofAtMost(chunk.half(vector.half), pieceElements);
                    slots.acquire(out);
                    for (long i = 0, count = pieces.count(); i < count; i++) {
                        Box piece = pieces.get(i);
                        Instruction load = vector.core.load(weights.loadName(), piece.in(view));
                        List<Instruction> loads = scaleView.isEmpty()
                                ? List.of(load)
                                : List.of(
                                        load,
                                        vector.core.load(
                                                "load scales of B",
                                                scalesOf(piece).in(scaleView.get())));
                        vector.pass(out, loads, convert.of(piece.elements()), delivery.of(piece, chunk, chunks));
                    }
                    slots.publish(out);
                    chunks++;
                });
            }
        };
    }

    double instructions(Job job) {
        int whole = job.depth() / chunkK();
        return (scales.isPresent() ? 4 : 3) * (whole * pieces(job, chunkK()) + pieces(job, job.depth() % chunkK()));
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
