package aicsim.kernel.vector;

import static aicsim.hardware.aicore.PipeKind.MTE3;
import static aicsim.hardware.aicore.PipeKind.VECTOR;
import static aicsim.hardware.aicore.PipeKind.VECTOR_MTE2;

import aicsim.core.pipe.Code;
import aicsim.core.pipe.Instruction;
import aicsim.core.pipe.Program;
import aicsim.hardware.aicore.Slots;
import aicsim.hardware.aicore.VectorCore;
import aicsim.hardware.memory.Region;
import aicsim.hardware.memory.TensorView;
import aicsim.input.Names;

/**
 * One vector core's stream, a tile at a time. MTE2 fills an input slot, Vector turns it into an output slot, and MTE3
 * stores that.
 */
final class VectorLoop implements Program {
    /** Without an operand of its own, b is a. */
    record Views(TensorView a, TensorView b, TensorView c) {}

    private final VectorCore core;
    private final VectorShape shape;
    private final Views views;
    private final int units;
    private final long tasks;
    private final long tileRows;
    private final long tileColumns;
    private final long bands;
    private final long pieces;
    private final boolean twoPasses;
    private final Slots inputs;
    private final Slots outputs;
    private final Instruction wholeTile;

    private long task;

    /** Of a task with two passes, how many pieces have been read. */
    private long step;

    VectorLoop(VectorCore core, VectorTiling tiling, Views views, int unit, int units) {
        this.core = core;
        this.shape = tiling.shape();
        this.views = views;
        this.units = units;
        this.tasks = tiling.tasks();
        this.tileRows = tiling.rows();
        this.tileColumns = tiling.columns();
        this.bands = tiling.bandsPerPlane();
        this.pieces = tiling.piecesPerRow();
        this.twoPasses = tiling.takesTwoPasses();
        this.inputs = new Slots(core, "UB input", tiling.slots(), VECTOR_MTE2, VECTOR);
        this.outputs = new Slots(core, "UB output", tiling.slots(), VECTOR, MTE3);
        this.wholeTile = compute(tileRows, tileColumns);
        this.task = unit;
    }

    @Override
    public boolean emit(Code out) {
        long band = twoPasses ? task : task / pieces;
        long plane = band / bands;
        long row = band % bands * tileRows;
        long column = (twoPasses ? step : task) % pieces * tileColumns;
        long rows = Math.min(tileRows, shape.rows() - row);
        long columns = Math.min(tileColumns, shape.columns() - column);
        boolean writes = !twoPasses || step >= pieces;
        boolean endsTask = !twoPasses || step == 2 * pieces - 1;

        load(out, plane, row, rows, column, columns, writes);
        inputs.consume(out);
        if (writes) {
            outputs.acquire(out);
        }
        out.add(rows == tileRows && columns == tileColumns ? wholeTile : compute(rows, columns));
        inputs.release(out);
        if (writes) {
            store(out, shape.region(views.c(), plane, row, rows, column, columns), endsTask);
        }

        step = endsTask ? 0 : step + 1;
        task += endsTask ? units : 0;
        return task < tasks;
    }

    /** Weights stay in UB from the core's first task on, unless they come in pieces like the row. */
    private void load(Code out, long plane, long row, long rows, long column, long columns, boolean writes) {
        Instruction first = core.load("load a", shape.region(views.a(), plane, row, rows, column, columns));
        inputs.acquire(out);
        out.add(step == 0 ? first.opening() : first);
        if (shape.function().inputs() == 2) {
            long offset = shape.joined() ? shape.columns() : 0;
            out.add(core.load("load b", views.b().region(0, row, rows, offset + column, columns)));
        } else if (shape.hasWeights() && (twoPasses ? writes : task < units)) {
            out.add(core.load("load b", views.b().region(0, 0, 1, column, columns)));
        }
        inputs.publish(out);
    }

    private void store(Code out, Region region, boolean endsTask) {
        Instruction store = core.store("store c", region);
        outputs.publish(out);
        outputs.consume(out);
        out.add(endsTask ? store.closing() : store);
        outputs.release(out);
    }

    private Instruction compute(long rows, long columns) {
        return core.compute(Names.of(shape.function()), rows * columns, shape.cycles(rows, columns));
    }
}
