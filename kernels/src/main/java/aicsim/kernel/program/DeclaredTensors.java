package aicsim.kernel.program;

import aicsim.hardware.Ints;
import aicsim.hardware.memory.Grid;
import aicsim.hardware.memory.Layout;
import aicsim.hardware.memory.Region;
import aicsim.hardware.memory.TensorUse;
import aicsim.hardware.memory.TensorView;
import aicsim.input.Fields;
import aicsim.input.Key;
import aicsim.input.KeyTable;
import aicsim.input.Names;
import aicsim.input.Type;
import aicsim.input.Value;
import aicsim.kernel.KernelKeys;
import aicsim.kernel.Operands;
import aicsim.kernel.TensorSize;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The tensors that a program declares, and the tiles in which it moves them. */
final class DeclaredTensors {
    static final KeyTable TABLE = new KeyTable("tensor")
            .including(TensorSize.TABLE.keys().stream().map(Key::fixed).toList());
    private static final Key<String> NAME =
            TABLE.optional("name", Type.TEXT, "new memory", "Shares the tensor with other kernels");

    /** A tensor cut into tiles, which are numbered row by row; those at its edges are clipped. */
    record Tiles(int tensor, Layout layout, long rows, long columns) {
        long bytes() {
            return rows * Ints.ceilDiv(columns * layout.elementBits(), Byte.SIZE);
        }

        /** Numbers past the last tile start again at the first. */
        Region region(TensorView view, long number) {
            long across = Ints.ceilDiv(layout.columns(), columns);
            long tile = Math.floorMod(number, across * Ints.ceilDiv(layout.rows(), rows));
            long row = tile / across * rows;
            long column = tile % across * columns;
            return view.region(
                    0, row, Math.min(rows, layout.rows() - row), column, Math.min(columns, layout.columns() - column));
        }
    }

    private static final class Declared {
        final int number;
        final Layout layout;
        final boolean inBytes;
        final LongSummaryStatistics tileRows = new LongSummaryStatistics();
        final LongSummaryStatistics tileColumns = new LongSummaryStatistics();
        boolean loaded;

        Declared(int number, Layout layout, boolean inBytes) {
            this.number = number;
            this.layout = layout;
            this.inBytes = inBytes;
        }

        TensorUse use(String role, Operands operands) {
            long rows = step(tileRows, layout.rows());
            long columns = step(tileColumns, layout.columns());
            return loaded ? operands.input(role, layout, rows, columns) : operands.output(role, layout, rows, columns);
        }

        /** The finest of its tiles, unless the coarsest would then touch more cells of L2 than is worth tracking. */
        private static long step(LongSummaryStatistics tiles, long extent) {
            long step = Math.min(tiles.getMin(), extent);
            while (step * Grid.CELLS_PER_TILE < tiles.getMax()) {
                step *= 2;
            }
            return step;
        }
    }

    private final Map<String, Declared> byRole = new LinkedHashMap<>();
    private final Optional<Fields> written;
    private Fields keys;

    DeclaredTensors(Fields kernel) {
        keys = kernel;
        written = kernel.get(ProgramOp.TENSORS);
        written.ifPresent(tensors -> tensors.values().forEach(this::declare));
        for (String role : KernelKeys.ROLES) {
            if (kernel.has(KernelKeys.tensorKey(role)) && !byRole.containsKey(role)) {
                throw kernel.error(KernelKeys.tensorKey(role), "there is no " + role + " under 'tensors'");
            }
        }
    }

    private void declare(Value tensor) {
        String role = Identifiers.name(tensor.key(), tensor);
        Fields size = tensor.isText()
                ? Fields.of(tensor.place(), Map.of(TensorSize.BYTES.name(), tensor.asText()))
                : tensor.asFields().allowOnly(TABLE);
        byRole.put(role, new Declared(byRole.size(), TensorSize.read(size), size.has(TensorSize.BYTES)));
        if (keys.has(KernelKeys.tensorKey(role))) {
            size.setAside(NAME, "beside " + KernelKeys.tensorKey(role) + ", which names the tensor");
        } else if (size.has(NAME)) {
            keys = keys.with(Value.text(tensor.place(), KernelKeys.tensorKey(role), size.read(NAME)));
        }
    }

    /** The tiles of the tensor that a load or store names. They are sized as the tensor is. */
    Tiles tiles(Value role, Fields transfer) {
        Declared tensor = Identifiers.find(byRole, role, "tensors");
        if (tensor.inBytes
                ? transfer.has(InstructionKeys.M) || transfer.has(InstructionKeys.N)
                : transfer.has(InstructionKeys.BYTES)) {
            throw role.error(role.asText() + " is sized by " + (tensor.inBytes ? "bytes" : "m and n")
                    + ", and so must its transfers be");
        }
        Layout layout = tensor.layout;
        long rows = tensor.inBytes ? 1 : transfer.read(InstructionKeys.M).asLong(1, layout.rows());
        long columns = tensor.inBytes
                ? transfer.read(InstructionKeys.BYTES)
                : transfer.read(InstructionKeys.N).asLong(1, layout.columns());
        if (columns > layout.columns()) {
            throw transfer.error(InstructionKeys.BYTES, role.asText() + " has only " + layout.bytes());
        }
        tensor.tileRows.accept(rows);
        tensor.tileColumns.accept(columns);
        tensor.loaded |= role.key().equals(InstructionKeys.LOAD.name());
        return new Tiles(tensor.number, layout, rows, columns);
    }

    /** In the order of their numbers; once every transfer has been read. */
    List<TensorUse> uses() {
        Map<String, String> roles = new LinkedHashMap<>();
        KernelKeys.ROLES.forEach(role -> roles.put(role, role));
        byRole.keySet().forEach(role -> roles.put(Names.lower(role), role));
        Set<String> listed = keys.written(KernelKeys.BYPASS)
                .map(KernelKeys.roles(List.copyOf(roles.keySet()))::read)
                .orElse(Set.of());
        Operands operands = new Operands(keys, listed.stream().map(roles::get).collect(Collectors.toSet()));
        List<TensorUse> uses = new ArrayList<>();
        byRole.forEach((role, tensor) -> uses.add(tensor.use(role, operands)));
        byRole.forEach((role, tensor) -> {
            if (tensor.tileRows.getCount() == 0) {
                written.ifPresent(tensors -> tensors.setAside(role, "as a tensor that nothing loads or stores"));
            }
        });
        return List.copyOf(uses);
    }
}
