package aicsim.kernel.matmul.stream;

import aicsim.core.pipe.Barrier;
import aicsim.core.pipe.Instruction;
import aicsim.hardware.Ints;
import aicsim.hardware.aicore.PipeKind;
import aicsim.hardware.aicore.VectorOp;
import aicsim.hardware.chip.Chip;
import aicsim.hardware.chip.Family;
import aicsim.hardware.memory.Layout;
import aicsim.hardware.memory.TensorUse;
import aicsim.hardware.memory.TensorView;
import aicsim.kernel.emit.Box;
import aicsim.kernel.emit.Pieces;
import aicsim.kernel.emit.Programs;
import aicsim.kernel.emit.SizeCache;
import aicsim.kernel.matmul.spec.Footprint;

/** An ND operand that all the vector cores rewrite in NZ format, through global memory, before any cube core starts. */
record NdToNz(TensorUse nd, TensorUse nz, Footprint footprint) {
    /** Rows of a piece are long enough to load well wherever they begin. */
    private static final int PIECE_ROW_BITS = 2048 * Byte.SIZE;

    void open(CoreSetup setup) {
        int units = Chip.VECTOR_CORES_PER_CORE * setup.schedule.cores();
        Barrier done = setup.barrier(nd.role() + " rewritten", PipeKind.MTE3, units);
        TensorView from = setup.launch.view(nd);
        TensorView to = setup.launch.view(nz);
        Pieces pieces = pieces(nd.layout(), footprint, setup.schedule.cores());
        long perPlane = pieces.count();
        double cycles = VectorOp.ARITHMETIC.cyclesPerElement(
                footprint.chip().family(), nd.layout().elementBits());
        for (VectorCoreSetup vector : setup.vectors()) {
            SizeCache<Instruction> reorder = vector.function("ND to NZ", cycles);
            int first = Chip.VECTOR_CORES_PER_CORE * setup.core + vector.half;
            vector.beforeJobs(Programs.counting(first, perPlane * nd.layout().planes(), units, (out, index) -> {
                Box piece = pieces.get(index % perPlane).inCopyOf(pieces.box(), index / perPlane);
                vector.load(out, "load ND", piece.in(from));
                vector.finish(out, reorder, piece, vector.core.store("store NZ", piece.in(to)));
            }));
            vector.beforeJobs(Programs.of(done.arrive()));
        }
        setup.beforeMainLoop(done.await(PipeKind.MTE2.ordinal()));
    }

    double instructions(int cores) {
        return 3.0
                * (double) nd.layout().planes()
                * (double) pieces(nd.layout(), footprint, cores).count();
    }

    /** The pieces of one plane. They fit UB in whole blocks of rows, and are smaller if a vector core would get none. */
    static Pieces pieces(Layout layout, Footprint footprint, int cores) {
        Box plane = new Box(0, 0, 0, (int) layout.rows(), (int) layout.columns());
        int room = footprint.pieceElements(layout.elementBits());
        int columns = Pieces.ofAtMost(plane, Math.min(room, PIECE_ROW_BITS / layout.elementBits()))
                .columns();
        int fitting = Math.max(1, room / columns);
        int rows = fitting < Family.CUBE_BLOCK ? fitting : Ints.down(fitting, Family.CUBE_BLOCK);
        int down = Ints.ceilDiv(Chip.VECTOR_CORES_PER_CORE * cores, Ints.ceilDiv(plane.columns(), columns));
        return new Pieces(plane, Math.min(rows, Ints.ceilDiv(plane.rows(), down)), columns);
    }
}
