package aicsim.kernel.attention;

import aicsim.core.pipe.Barrier;
import aicsim.core.pipe.Program;
import aicsim.hardware.Ints;
import aicsim.hardware.aicore.CubeCore;
import aicsim.hardware.aicore.Engines;
import aicsim.hardware.aicore.Launch;
import aicsim.hardware.aicore.PipeKind;
import aicsim.hardware.aicore.VectorCore;
import aicsim.hardware.chip.Chip;
import aicsim.hardware.chip.DataType;
import aicsim.hardware.memory.Layout;
import aicsim.hardware.memory.TensorUse;
import aicsim.hardware.memory.TensorView;
import aicsim.input.KeyValues;
import aicsim.input.Names;
import aicsim.kernel.Description;
import aicsim.kernel.Kernel;
import aicsim.kernel.KernelKeys;
import aicsim.kernel.Operands;
import aicsim.kernel.Target;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Attention with its tiling. Operand a is the queries, b the cache of keys and values, and c the output. */
final class Attention implements Kernel {
    private final AttentionTiling tiling;
    private final AttentionShape shape;
    private final String reason;
    private final Chip chip;
    private final int cores;
    private final Set<String> bypass;
    private final Map<AttentionTensor, TensorUse> uses = new EnumMap<>(AttentionTensor.class);

    Attention(AttentionTiling tiling, String reason, Target target, Set<String> bypass, Operands operands) {
        this.tiling = tiling;
        this.shape = tiling.shape();
        this.reason = reason;
        this.chip = target.chip();
        this.cores = (int) Math.min(target.cores(), tiling.tiles() * tiling.splits());
        this.bypass = bypass;
        Layout queries = layout(shape.planes(), shape.rows(), shape.headDim(), shape.type());
        Layout cache = layout(shape.planes(), shape.keys(), shape.cacheWidth(), shape.type());
        Layout output = layout(shape.planes(), shape.rows(), shape.valueDim(), shape.outType());
        uses.put(AttentionTensor.QUERIES, operands.input("a", queries, tiling.blockQ(), shape.headDim()));
        uses.put(AttentionTensor.CACHE, operands.input("b", cache, tiling.blockKv(), shape.headDim()));
        uses.put(AttentionTensor.OUTPUT, operands.output("c", output, tiling.blockQ(), shape.valueDim()));
        if (!tiling.onChip()) {
            long slots = (long) cores * tiling.blocksInFlight();
            addWorkspace(AttentionTensor.SCORES, slots, 1, tiling.blockKv(), DataType.FP32);
            addWorkspace(AttentionTensor.PROBABILITIES, slots, 1, tiling.blockKv(), shape.type());
            addWorkspace(AttentionTensor.PRODUCTS, slots, 1, shape.valueDim(), DataType.FP32);
        }
        if (tiling.splits() > 1) {
            addWorkspace(AttentionTensor.PARTS, tiling.tiles(), tiling.splits(), shape.valueDim(), DataType.FP32);
        }
    }

    /** Each head's keys, and its values, are contiguous, so no transfer pays for strided rows. */
    private static Layout layout(long planes, long rows, long columns, DataType type) {
        return new Layout(planes, rows, columns, type.bits(), true);
    }

    private void addWorkspace(AttentionTensor tensor, long planes, long blocksAcross, int width, DataType type) {
        Layout layout = layout(planes, tiling.blockQ(), blocksAcross * width, type);
        uses.put(
                tensor,
                new TensorUse(
                        Names.of(tensor), Optional.empty(), layout, tiling.blockQ(), width, TensorUse.Caching.COLD));
    }

    @Override
    public Description description() {
        KeyValues keys = tiling.keys().with(KernelKeys.BYPASS, bypass);
        return new Description(shape.toString(), shape.flops(), chip.cubeFlops(shape.type()), keys, reason);
    }

    @Override
    public Engines engines() {
        return Engines.BOTH;
    }

    @Override
    public int cores() {
        return cores;
    }

    @Override
    public List<TensorUse> operands() {
        return List.copyOf(uses.values());
    }

    @Override
    public double instructionEstimate() {
        int meanKeys = shape.keysSeenUpTo(Ints.ceilDiv(shape.rows(), 2));
        double blocks = (double) tiling.tiles() * (Ints.ceilDiv(meanKeys, tiling.blockKv()) + tiling.splits());
        L0Steps steps = L0Steps.of(tiling, chip);
        int strips = Ints.ceilDiv(tiling.halfRows(), tiling.stripRows(Math.max(tiling.blockKv(), shape.valueDim())));
        return blocks
                * (steps.instructions(tiling.blockKv(), shape.headDim())
                        + steps.instructions(shape.valueDim(), tiling.blockKv())
                        + 2
                        + (tiling.onChip() ? 6 : 10.0 * strips));
    }

    @Override
    public void program(Launch launch) {
        Map<AttentionTensor, TensorView> bound = new EnumMap<>(AttentionTensor.class);
        uses.forEach((tensor, use) -> bound.put(tensor, launch.view(use)));
        AttentionTensor.Views views = new AttentionTensor.Views(bound);
        int halves = Chip.VECTOR_CORES_PER_CORE;
        Barrier partsStored = launch.barrier("parts stored", PipeKind.MTE3, halves * cores);
        for (int core = 0; core < cores; core++) {
            BlockHandovers handovers = BlockHandovers.of(launch, tiling);
            CubeCore cube = launch.cube(core);
            cube.run(inStageOrder(core, new CubeStages(cube, tiling, L0Steps.of(tiling, chip), views, handovers)));
            for (int half = 0; half < halves; half++) {
                VectorCore vector = launch.vector(core, half);
                VectorStages stages = new VectorStages(vector, chip.family(), tiling, views, half, handovers);
                Program program = inStageOrder(core, stages);
                if (tiling.splits() > 1) {
                    program = program.then(stages.mergeParts(partsStored, halves * core + half));
                }
                vector.run(program);
            }
        }
    }

    private Program inStageOrder(int core, StageOrder.Stages stages) {
        return new StageOrder(new KeyBlocks(tiling, core, cores), tiling.lookahead(), stages);
    }
}
