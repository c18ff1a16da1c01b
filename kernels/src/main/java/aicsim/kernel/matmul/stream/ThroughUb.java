package aicsim.kernel.matmul.stream;

import aicsim.core.pipe.Code;
import aicsim.core.pipe.Instruction;
import aicsim.core.pipe.Program;
import aicsim.hardware.aicore.PipeKind;
import aicsim.hardware.aicore.Slots;
import aicsim.hardware.chip.Chip;
import aicsim.hardware.memory.TensorView;
import aicsim.kernel.matmul.spec.Footprint;
import aicsim.kernel.matmul.work.Job;
import java.util.ArrayList;
import java.util.function.Function;

/** Fixpipe writes half of the tile's rows to each vector core's UB. They apply the epilogue, if any, and store. */
record ThroughUb(Destination destination) implements Output {
    @Override
    public Sink open(CoreSetup site) {
        Footprint footprint = destination.footprint();
        PipeKind reader = hasEpilogue() ? PipeKind.VECTOR : PipeKind.MTE3;
        Handover ub = Handover.of(site, "UB tile", footprint.ub().slots(), PipeKind.FIXPIPE, reader);
        for (VectorSide vector : site.vectors()) {
            Slots slots = ub.of(vector);
            Function<Box, Program> treat = hasEpilogue() ? finishing(site, vector) : storing(site, vector);
            vector.forEachJob(job -> job.isPartial()
                    ? Programs.NONE
                    : Programs.between(
                            slots::consume, treat.apply(destination.boxOf(job).half(vector.half)), slots::release));
        }
        Sized copy =
                new Sized(elements -> site.cube.copyToUb(elements, footprint.landedType(), Chip.VECTOR_CORES_PER_CORE));
        return new Sink() {
            @Override
            public void reserve(Code out, Job job) {
                ub.both(Slots::acquire, out);
            }

            @Override
            public Instruction drain(Job job) {
                return copy.of(destination.boxOf(job).elements());
            }

            @Override
            public void announce(Code out, Job job) {
                ub.both(Slots::publish, out);
            }
        };
    }

    @Override
    public double instructions(Job job) {
        Box box = destination.boxOf(job);
        return 1
                + (hasEpilogue()
                        ? destination.instructionsPerPiece(0) * Pieces.ofHalves(box, destination.pieceElements(0))
                        : Math.min(2, box.rows()));
    }

    private Function<Box, Program> finishing(CoreSetup site, VectorSide vector) {
        Destination.Finisher finisher = destination.finisher(site, vector, 1);
        int elements = destination.pieceElements(0);
        return half ->
                Pieces.ofAtMost(half, elements).each((out, piece) -> finisher.finish(out, piece, new ArrayList<>()));
    }

    private Function<Box, Program> storing(CoreSetup site, VectorSide vector) {
        TensorView c = site.launch.view(destination.c());
        return half -> half.rows() == 0
                ? Programs.NONE
                : Programs.once(out -> out.add(vector.core.store("store C", half.in(c))));
    }

    private boolean hasEpilogue() {
        return destination.footprint().shape().epilogue().isPresent();
    }
}
