package aicsim.kernel.program;

import aicsim.hardware.memory.Grid;
import aicsim.hardware.memory.Layout;
import aicsim.hardware.memory.TensorUse;
import aicsim.input.Fields;
import aicsim.input.Key;
import aicsim.input.KeyTable;
import aicsim.input.Names;
import aicsim.input.Type;
import aicsim.input.Value;
import aicsim.kernel.KernelKeys;
import aicsim.kernel.Operands;
import aicsim.kernel.TensorSize;
import aicsim.kernel.program.formula.Scope;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The tensors that a program declares. */
final class DeclaredTensors {
    static final KeyTable TABLE = new KeyTable("tensor")
            .including(TensorSize.TABLE.keys().stream().map(Key::fixed).toList());
    private static final Key<String> NAME =
            TABLE.optional("name", Type.TEXT, "new memory", "Shares the tensor with other kernels");

    /** @param inBytes it is sized by {@code bytes}, and is one row of them */
    record Spec(int number, String role, Layout layout, boolean inBytes) {}

    final Section<Spec> section;
    private Fields keys;

    DeclaredTensors(Fields kernel, Scope parameters) {
        keys = kernel;
        section = new Section<>(kernel, ProgramOp.TENSORS, (number, tensor) -> declare(number, tensor, parameters));
        for (String role : KernelKeys.ROLES) {
            if (kernel.has(KernelKeys.tensorKey(role))
                    && section.all().stream().map(Spec::role).noneMatch(role::equals)) {
                throw kernel.error(KernelKeys.tensorKey(role), "there is no " + role + " under 'tensors'");
            }
        }
    }

    private Spec declare(int number, Value tensor, Scope parameters) {
        String role = tensor.key();
        Fields size = tensor.isText()
                ? Fields.of(
                        tensor.place(),
                        Map.of(
                                TensorSize.BYTES.name(),
                                parameters.settled(tensor).asText()))
                : parameters.settled(tensor.asFields().allowOnly(TABLE), TensorSize.BYTES, TensorSize.M, TensorSize.N);
        if (keys.has(KernelKeys.tensorKey(role))) {
            size.setAside(NAME, "beside " + KernelKeys.tensorKey(role) + ", which names the tensor");
        } else if (size.has(NAME)) {
            keys = keys.with(Value.text(tensor.place(), KernelKeys.tensorKey(role), size.read(NAME)));
        }
        return new Spec(number, role, TensorSize.read(size), size.has(TensorSize.BYTES));
    }

    /** In the order of their numbers, as are their transfers. */
    List<TensorUse> uses(List<Tally.Transfers> transfers) {
        Map<String, String> roles = new LinkedHashMap<>();
        KernelKeys.ROLES.forEach(role -> roles.put(role, role));
        section.all().forEach(tensor -> roles.put(Names.lower(tensor.role()), tensor.role()));
        Set<String> listed = keys.written(KernelKeys.BYPASS)
                .map(KernelKeys.roles(List.copyOf(roles.keySet()))::read)
                .orElse(Set.of());
        Operands operands = new Operands(keys, listed.stream().map(roles::get).collect(Collectors.toSet()));
        return section.all().stream()
                .map(tensor -> use(tensor, transfers.get(tensor.number()), operands))
                .toList();
    }

    private static TensorUse use(Spec tensor, Tally.Transfers transfers, Operands operands) {
        Layout layout = tensor.layout();
        long rows = step(transfers.rows, layout.rows());
        long columns = step(transfers.columns, layout.columns());
        return transfers.isLoaded
                ? operands.input(tensor.role(), layout, rows, columns)
                : operands.output(tensor.role(), layout, rows, columns);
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
