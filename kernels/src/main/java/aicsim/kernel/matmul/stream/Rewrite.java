package aicsim.kernel.matmul.stream;

import aicsim.core.pipe.Barrier;
import aicsim.hardware.Ints;
import aicsim.hardware.aicore.PipeKind;
import aicsim.hardware.aicore.VectorOp;
import aicsim.hardware.chip.Chip;
import aicsim.hardware.memory.Layout;
import aicsim.hardware.memory.TensorUse;
import aicsim.hardware.memory.TensorView;
import aicsim.kernel.matmul.spec.Footprint;
import java.util.List;

/** An ND operand that all the vector cores rewrite in NZ format, through global memory, before any cube core starts. */
record Rewrite(TensorUse nd, TensorUse nz, Footprint footprint) {
    void open(CoreSetup site) {
        int takers = Chip.VECTOR_CORES_PER_CORE * site.schedule.cores();
        Barrier done = site.barrier(nd.role() + " rewritten", PipeKind.MTE3, takers);
        TensorView from = site.launch.view(nd);
        TensorView to = site.launch.view(nz);
        Pieces pieces = piecesOfPlane(takers);
        long perPlane = pieces.count();
        double cycles = VectorOp.ARITHMETIC.cyclesPerElement(
                footprint.chip().family(), nd.layout().elementBits());
        for (VectorSide vector : site.vectors()) {
            Sized reorder = vector.function("ND to NZ", cycles);
            int first = Chip.VECTOR_CORES_PER_CORE * site.core + vector.half;
            vector.beforeJobs(Programs.counting(first, perPlane * nd.layout().planes(), takers, (out, index) -> {
                Box piece = pieces.get(index % perPlane).inCopyOf(pieces.box(), index / perPlane);
                vector.pass(
                        out,
                        List.of(vector.core.load("load ND", piece.in(from))),
                        reorder.of(piece.elements()),
                        vector.core.store("store NZ", piece.in(to)));
            }));
            vector.beforeJobs(Programs.once(out -> out.add(done.arrive())));
        }
        site.beforeMainLoop(done.await(PipeKind.MTE2.ordinal()));
    }

    double instructions(int cores) {
        return 3.0
                * (double) nd.layout().planes()
                * (double) piecesOfPlane(Chip.VECTOR_CORES_PER_CORE * cores).count();
    }

    /** Pieces fit UB, and are smaller if a vector core would otherwise get none. */
    private Pieces piecesOfPlane(int takers) {
        Layout layout = nd.layout();
        Box plane = new Box(0, 0, 0, (int) layout.rows(), (int) layout.columns());
        long evenShare = Ints.ceilDiv(layout.rows(), takers) * layout.columns();
        return Pieces.ofAtMost(plane, (int) Math.min(evenShare, footprint.pieceElements(layout.elementBits())));
    }
}
