package aicsim.kernel.program;

import aicsim.core.pipe.Instruction;
import aicsim.hardware.Ints;
import aicsim.hardware.aicore.CubeCore;
import aicsim.hardware.memory.Layout;
import aicsim.hardware.memory.Region;
import aicsim.hardware.memory.TensorView;
import aicsim.input.Key;
import aicsim.kernel.program.formula.Formula;
import java.util.List;
import java.util.Optional;

/**
 * A load or a store. Its size cuts the tensor into tiles, which are numbered row by row; those at the edges are clipped.
 *
 * @param tile which of them it moves, if not the unit's next
 * @param onChip the buffer at its other end
 */
record Move(
        DeclaredTensors.Spec tensor,
        boolean isStore,
        Formula rows,
        Formula columns,
        Optional<Formula> tile,
        Storage onChip,
        Room room)
        implements Work {
    @Override
    public List<Formula> sizes() {
        return List.of(rows, columns);
    }

    @Override
    public List<Storage> storages() {
        return List.of(onChip);
    }

    @Override
    public void count(Tally tally, long[] values, double times) {
        long height = Math.min(rows.at(values), tensor.layout().rows());
        long width = Math.min(columns.at(values), tensor.layout().columns());
        long bytes = height * Ints.ceilDiv(width * tensor.layout().elementBits(), Byte.SIZE);
        Key<?> verb = isStore ? InstructionKeys.STORE : InstructionKeys.LOAD;
        room.require(verb, "this tile", bytes, onChip);
        room.requireInSlots(verb, "this tile", bytes, Storage.GM);
        tally.tensors.get(tensor.number()).add(this, height, width, times);
    }

    /** How many tiles of this size the tensor has. */
    long tiles(long height, long width) {
        return Ints.ceilDiv(tensor.layout().rows(), height)
                * Ints.ceilDiv(tensor.layout().columns(), width);
    }

    @Override
    public Instruction make(String name, UnitProgram unit) {
        long number = tile.isPresent() ? tile.get().at(unit.values) : unit.nextTile(tensor.number(), isStore);
        Region region = region(unit.view(tensor.number()), number, rows.at(unit.values), columns.at(unit.values));
        if (unit.engine instanceof CubeCore cube) {
            return isStore ? cube.store(name, region) : cube.load(name, region);
        }
        return isStore ? unit.vector().store(name, region) : unit.vector().load(name, region);
    }

    /** Numbers past the last tile start again at the first. */
    private Region region(TensorView view, long number, long height, long width) {
        Layout layout = tensor.layout();
        long across = Ints.ceilDiv(layout.columns(), width);
        long wrapped = Math.floorMod(number, tiles(height, width));
        long row = wrapped / across * height;
        long column = wrapped % across * width;
        return view.region(
                0, row, Math.min(height, layout.rows() - row), column, Math.min(width, layout.columns() - column));
    }
}
