package aicsim.kernel.vector;

import aicsim.core.pipe.Code;
import aicsim.core.pipe.Flag;
import aicsim.core.pipe.Instruction;
import aicsim.core.pipe.Program;
import aicsim.hardware.aicore.PipeKind;
import aicsim.hardware.aicore.VectorCore;
import aicsim.hardware.memory.Region;
import aicsim.hardware.memory.TensorView;
import aicsim.kernel.VectorOperand;
import aicsim.kernel.emit.Programs;
import aicsim.kernel.emit.SizeCache;
import aicsim.kernel.emit.VectorPipeline;
import aicsim.kernel.vector.VectorOperands.Typed;
import aicsim.kernel.vector.VectorTiling.Tile;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * One vector core's stream, a tile at a time. A task is one tile or, if rows are reduced, every pass over the pieces of
 * a band of rows; only the last pass writes.
 */
final class VectorLoop {
    /** An operand, the memory behind it, and the names of its transfers: one for each half. */
    record Port(Typed operand, TensorView view, List<String> names) {
        static Port of(String verb, Typed operand, TensorView view) {
            String name = verb + " " + operand.role();
            return new Port(
                    operand,
                    view,
                    operand.shape().streams() > 1 ? List.of(name, name + ", right half") : List.of(name));
        }
    }

    private final VectorCore core;
    private final VectorTiling tiling;
    private final VectorShape shape;
    private final List<Port> inputs;
    private final List<Port> outputs;
    private final long pieces;
    private final long tasks;
    private final long stepsPerTask;
    private final VectorPipeline ub;
    private final List<Instruction> addressing;
    private final List<SizeCache<Instruction>> computeByPass;
    private final SizeCache<List<Instruction>> roundTrips;

    VectorLoop(VectorCore core, VectorTiling tiling, VectorCosts costs, List<Port> inputs, List<Port> outputs) {
        this.core = core;
        this.tiling = tiling;
        this.shape = tiling.shape();
        this.inputs = inputs;
        this.outputs = outputs;
        this.pieces = tiling.piecesPerRow();
        this.tasks = tiling.tasks();
        this.stepsPerTask = tiling.stepsPerTask();
        this.ub = new VectorPipeline(core, tiling.slots(), "UB output");
        this.addressing =
                costs.addressing() == 0 ? List.of() : List.of(core.scalar("address tile", costs.addressing()));
        this.computeByPass = IntStream.range(0, tiling.passes())
                .mapToObj(pass -> new SizeCache<>((rows, columns) -> core.compute(
                        shape.function().toString(),
                        rows * columns,
                        costs.vector(rows, columns, pass),
                        costs.calls(pass))))
                .toList();
        Flag reduced = core.flag("rows reduced", PipeKind.VECTOR, PipeKind.VECTOR_SCALAR);
        Flag ready = core.flag("factors ready", PipeKind.VECTOR_SCALAR, PipeKind.VECTOR);
        this.roundTrips = new SizeCache<>((rows, columns) -> costs.roundTrips(rows) == 0
                ? List.of()
                : List.of(
                        reduced.set(),
                        reduced.await(),
                        core.work(PipeKind.VECTOR_SCALAR, "row factors", rows, costs.roundTrips(rows)),
                        ready.set(),
                        ready.await()));
    }

    /** The tasks of this one of so many cores, which take them in turn. */
    Program program(int unit, int units) {
        return Programs.nested(
                unit,
                tasks,
                units,
                stepsPerTask,
                (out, task, step) ->
                        emitTile(out, tiling.tile(task, step), step, task == unit && step == 0, task + units >= tasks));
    }

    /** A row that is broadcast, or summed into, stays in UB throughout, unless it comes in pieces like the others. */
    private void emitTile(Code out, Tile tile, long step, boolean isFirst, boolean inLastTask) {
        boolean writes = step >= stepsPerTask - pieces;
        boolean endsTask = step == stepsPerTask - 1;
        boolean isLast = inLastTask && endsTask;
        List<Instruction> loads = transfers(inputs, tile, core::load, kind -> switch (kind) {
            case WHOLE, HALVES, HEAD -> true;
            case ROW -> pieces > 1 ? writes : isFirst;
            case COLUMN -> step == 0;
            case SCALAR -> isFirst;
        });
        List<Instruction> stores = transfers(outputs, tile, core::store, kind -> switch (kind) {
            case WHOLE, HALVES, HEAD -> writes;
            case ROW -> pieces > 1 ? writes : isLast;
            case COLUMN -> endsTask;
            case SCALAR -> isLast;
        });
        SizeCache<Instruction> compute = computeByPass.get((int) (step / pieces));
        List<Instruction> work = new ArrayList<>(List.of(compute.get(tile.rows(), tile.columns())));
        if (step == 0) {
            List<Instruction> first = loads.isEmpty() ? work : loads;
            first.set(0, first.get(0).opening());
        }
        if (endsTask) {
            List<Instruction> last = stores.isEmpty() ? work : stores;
            last.set(last.size() - 1, last.get(last.size() - 1).closing());
        }
        if (step == pieces - 1) {
            work.addAll(roundTrips.get(tile.rows(), 1));
        }

        addressing.forEach(out::add);
        loads.forEach(load -> ub.load(out, load));
        ub.finish(out, work, stores);
    }

    private List<Instruction> transfers(
            List<Port> ports,
            Tile tile,
            BiFunction<String, Region, Instruction> transfer,
            Predicate<VectorOperand.Shape> isDue) {
        List<Instruction> transfers = new ArrayList<>();
        for (Port port : ports) {
            for (int half = 0; half < port.names.size() && isDue.test(port.operand.shape()); half++) {
                transfers.add(transfer.apply(port.names.get(half), shape.region(port.operand, port.view, half, tile)));
            }
        }
        return transfers;
    }
}
