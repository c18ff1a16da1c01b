package aicsim.kernel.vector;

import aicsim.core.pipe.Program;
import aicsim.hardware.Ints;
import aicsim.hardware.aicore.Engines;
import aicsim.hardware.aicore.Launch;
import aicsim.hardware.aicore.VectorCore;
import aicsim.hardware.chip.Chip;
import aicsim.hardware.memory.Layout;
import aicsim.hardware.memory.TensorUse;
import aicsim.input.Key;
import aicsim.input.KeyValues;
import aicsim.kernel.Description;
import aicsim.kernel.Kernel;
import aicsim.kernel.KernelKeys;
import aicsim.kernel.Knob;
import aicsim.kernel.Operands;
import aicsim.kernel.VectorOperand;
import aicsim.kernel.vector.VectorLoop.Port;
import aicsim.kernel.vector.VectorOperands.Typed;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** A vector function with its tiling. The vector cores take its tasks in turn. */
final class VectorKernel implements Kernel {
    private final VectorTiling tiling;
    private final VectorShape shape;
    private final int units;
    private final Set<String> bypass;
    private final Map<String, TensorUse> byRole = new LinkedHashMap<>();

    VectorKernel(VectorTiling tiling, Set<String> bypass, Operands operands) {
        this.tiling = tiling;
        this.shape = tiling.shape();
        this.units = (int) Math.min(tiling.blocks(), tiling.tasks());
        this.bypass = bypass;
        for (Typed input : shape.operands().inputs()) {
            Layout tile = shape.layout(input, tiling.rows(), tiling.columns());
            byRole.put(input.role(), operands.input(input.role(), shape.layout(input), tile.rows(), tile.columns()));
        }
        for (Typed output : shape.operands().outputs()) {
            Layout tile = shape.layout(output, tiling.rows(), tiling.columns());
            byRole.computeIfAbsent(
                    output.role(), role -> operands.output(role, shape.layout(output), tile.rows(), tile.columns()));
        }
    }

    @Override
    public Description description() {
        KeyValues keys = KeyValues.of(VectorFunctionOp.TILE_ELEMENTS, tiling.elements())
                .with(VectorFunctionOp.UB_BUFFERS, tiling.slots())
                .with(KernelKeys.VECTOR_CORES, tiling.blocks())
                .with(KernelKeys.BYPASS, bypass);
        return new Description(shape.toString(), 0, 0, keys, tiling.reason());
    }

    @Override
    public List<Knob> knobs() {
        List<Key<?>> tile = List.of(VectorFunctionOp.TILE_ELEMENTS);
        long row = shape.rowsPerBlock() * shape.padded(shape.columns());
        boolean wholeRows = !shape.isFlat() && tiling.piecesPerRow() == 1;
        return List.of(
                Knob.slots(VectorFunctionOp.UB_BUFFERS, tiling.slots()).refitting(tile),
                Knob.scaled(
                        VectorFunctionOp.TILE_ELEMENTS,
                        tiling.elements(),
                        wholeRows ? row : VectorTiling.GRAIN,
                        row * shape.rows()),
                Knob.scaled(KernelKeys.VECTOR_CORES, tiling.blocks(), 1, Integer.MAX_VALUE)
                        .resetting(tile),
                Knob.bypass(this));
    }

    @Override
    public Engines engines() {
        return Engines.VECTOR;
    }

    @Override
    public long launchPicos(Chip chip) {
        return VectorCore.launchPicos(chip, tiling.blocks());
    }

    @Override
    public int cores() {
        return Ints.ceilDiv(units, Chip.VECTOR_CORES_PER_CORE);
    }

    @Override
    public List<TensorUse> operands() {
        return List.copyOf(byRole.values());
    }

    @Override
    public double instructionEstimate() {
        long transfers = shape.operands().streams().size()
                + shape.operands()
                        .all()
                        .map(Typed::shape)
                        .filter(kind -> kind == VectorOperand.Shape.COLUMN || kind == VectorOperand.Shape.HEAD)
                        .count();
        return (double) tiling.tasks() * (double) tiling.stepsPerTask() * (double) (transfers + 1);
    }

    @Override
    public void program(Launch launch) {
        VectorCosts costs = new VectorCosts(tiling, launch.chip());
        List<Port> inputs = ports(launch, "load", shape.operands().inputs());
        List<Port> outputs = ports(launch, "store", shape.operands().outputs());
        for (int unit = 0; unit < units; unit++) {
            VectorCore core = launch.vector(unit);
            Program tiles = new VectorLoop(core, tiling, costs, inputs, outputs).program(unit, units);
            core.run(core.setUp(costs.turn((unit + 1.0) / units) + costs.ownSetup())
                    .then(tiles));
        }
    }

    private List<Port> ports(Launch launch, String verb, List<Typed> operands) {
        return operands.stream()
                .map(operand -> Port.of(verb, operand, launch.view(Objects.requireNonNull(byRole.get(operand.role())))))
                .toList();
    }
}
