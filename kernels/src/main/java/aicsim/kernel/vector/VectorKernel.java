package aicsim.kernel.vector;

import aicsim.hardware.Ints;
import aicsim.hardware.aicore.Engines;
import aicsim.hardware.aicore.Launch;
import aicsim.hardware.aicore.VectorCore;
import aicsim.hardware.chip.Chip;
import aicsim.hardware.memory.Layout;
import aicsim.hardware.memory.TensorUse;
import aicsim.input.KeyValues;
import aicsim.kernel.Description;
import aicsim.kernel.Kernel;
import aicsim.kernel.KernelKeys;
import aicsim.kernel.Operands;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A vector function with its tiling. The vector cores take its tasks in turn. */
final class VectorKernel implements Kernel {
    private final VectorTiling tiling;
    private final int units;
    private final Set<String> bypass;
    private final TensorUse a;
    private final Optional<TensorUse> b;
    private final TensorUse c;

    VectorKernel(VectorTiling tiling, int units, Set<String> bypass, Operands operands) {
        VectorShape shape = tiling.shape();
        long rows = shape.rows();
        long columns = shape.columns();
        Layout first = shape.layout(rows, shape.joined() ? 2 * columns : columns, shape.in());
        Layout second = Layout.matrix(shape.hasWeights() ? 1 : rows, columns, shape.in());
        Layout tile = shape.layout(tiling.rows(), tiling.columns(), shape.in());
        this.tiling = tiling;
        this.units = units;
        this.bypass = bypass;
        this.a = operands.input("a", first, tile.rows(), tile.columns());
        this.b =
                shape.hasB() ? Optional.of(operands.input("b", second, tile.rows(), tile.columns())) : Optional.empty();
        this.c = operands.output("c", shape.layout(rows, columns, shape.out()), tile.rows(), tile.columns());
    }

    @Override
    public Description description() {
        KeyValues keys = KeyValues.of(VectorFunctionOp.TILE_ELEMENTS, tiling.elements())
                .with(VectorFunctionOp.UB_BUFFERS, tiling.slots())
                .with(KernelKeys.VECTOR_CORES, units)
                .with(KernelKeys.BYPASS, bypass);
        return new Description(tiling.shape().toString(), 0, 0, keys, tiling.reason());
    }

    @Override
    public Engines engines() {
        return Engines.VECTOR;
    }

    @Override
    public int cores() {
        return Ints.ceilDiv(units, Chip.VECTOR_CORES_PER_CORE);
    }

    @Override
    public List<TensorUse> operands() {
        return b.map(second -> List.of(a, second, c)).orElse(List.of(a, c));
    }

    @Override
    public double instructionEstimate() {
        double perTask = tiling.takesTwoPasses()
                ? 6.0 * (double) tiling.piecesPerRow()
                : 2 + tiling.shape().function().inputs();
        return (double) tiling.tasks() * perTask;
    }

    @Override
    public void program(Launch launch) {
        VectorLoop.Views views = new VectorLoop.Views(launch.view(a), launch.view(b.orElse(a)), launch.view(c));
        for (int unit = 0; unit < units; unit++) {
            VectorCore core = launch.vector(unit);
            core.run(new VectorLoop(core, tiling, views, unit).program(units));
        }
    }
}
