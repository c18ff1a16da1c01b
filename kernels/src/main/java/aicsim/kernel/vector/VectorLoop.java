package aicsim.kernel.vector;

import aicsim.core.pipe.Code;
import aicsim.core.pipe.Instruction;
import aicsim.core.pipe.Program;
import aicsim.hardware.aicore.VectorCore;
import aicsim.hardware.memory.TensorView;
import aicsim.input.Names;
import aicsim.kernel.emit.Programs;
import aicsim.kernel.emit.SizeCache;
import aicsim.kernel.emit.VectorPipeline;

/**
 * One vector core's stream, a tile at a time. A task is one tile or, if a row has to be read twice, both passes over a
 * band of rows; only the second of them writes.
 */
final class VectorLoop {
    /** Without an operand of its own, b is a. */
    record Views(TensorView a, TensorView b, TensorView c) {}

    private final VectorCore core;
    private final VectorTiling tiling;
    private final VectorShape shape;
    private final Views views;
    private final int unit;
    private final long bands;
    private final long pieces;
    private final boolean twoPasses;
    private final long stepsPerTask;
    private final VectorPipeline ub;
    private final SizeCache<Instruction> compute;

    VectorLoop(VectorCore core, VectorTiling tiling, Views views, int unit) {
        this.core = core;
        this.tiling = tiling;
        this.shape = tiling.shape();
        this.views = views;
        this.unit = unit;
        this.bands = tiling.bandsPerPlane();
        this.pieces = tiling.piecesPerRow();
        this.twoPasses = tiling.takesTwoPasses();
        this.stepsPerTask = twoPasses ? 2 * pieces : 1;
        this.ub = new VectorPipeline(core, tiling.slots(), "UB output");
        this.compute = new SizeCache<>((rows, columns) ->
                core.compute(Names.of(shape.function()), rows * columns, shape.cycles(rows, columns)));
    }

    /** This core's tasks, if so many take them in turn. */
    Program program(int units) {
        return Programs.nested(unit, tiling.tasks(), units, stepsPerTask, this::emitTile);
    }

    private void emitTile(Code out, long task, long step) {
        long band = twoPasses ? task : task / pieces;
        long plane = band / bands;
        long row = band % bands * tiling.rows();
        long column = (twoPasses ? step : task) % pieces * tiling.columns();
        long rows = Math.min(tiling.rows(), shape.rows() - row);
        long columns = Math.min(tiling.columns(), shape.columns() - column);
        boolean writes = !twoPasses || step >= pieces;
        // Weights stay in UB from the core's first task on, unless they come in pieces like the row.
        boolean needsWeights = shape.hasWeights() && (twoPasses ? writes : task == unit);

        Instruction load = core.load("load a", shape.region(views.a(), plane, row, rows, column, columns));
        ub.load(out, step == 0 ? load.opening() : load);
        if (shape.function().inputs() == 2) {
            long offset = shape.joined() ? shape.columns() : 0;
            ub.load(out, core.load("load b", views.b().region(0, row, rows, offset + column, columns)));
        } else if (needsWeights) {
            ub.load(out, core.load("load b", views.b().region(0, 0, 1, column, columns)));
        }
        if (writes) {
            Instruction store = core.store("store c", shape.region(views.c(), plane, row, rows, column, columns));
            ub.computeAndStore(out, compute.get(rows, columns), step == stepsPerTask - 1 ? store.closing() : store);
        } else {
            ub.compute(out, compute.get(rows, columns));
        }
    }
}
