package aicsim.kernel.attention;

import aicsim.core.pipe.Barrier;
import aicsim.core.pipe.Program;
import aicsim.hardware.Ints;
import aicsim.hardware.aicore.CubeCore;
import aicsim.hardware.aicore.Engine;
import aicsim.hardware.aicore.Engines;
import aicsim.hardware.aicore.Launch;
import aicsim.hardware.aicore.PipeKind;
import aicsim.hardware.aicore.VectorCore;
import aicsim.hardware.chip.Chip;
import aicsim.hardware.chip.Family;
import aicsim.hardware.memory.TensorUse;
import aicsim.input.Key;
import aicsim.input.KeyValues;
import aicsim.kernel.Description;
import aicsim.kernel.Kernel;
import aicsim.kernel.KernelKeys;
import aicsim.kernel.Knob;
import aicsim.kernel.Operands;
import aicsim.kernel.Target;
import aicsim.kernel.emit.Programs;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** Attention with its tiling. Operand a is the queries, b the cache of keys and values, and c the output. */
final class Attention implements Kernel {
    private static final int HALVES = Chip.VECTOR_CORES_PER_CORE;

    private final AttentionTiling tiling;
    private final AttentionShape shape;
    private final Tasks tasks;
    private final String reason;
    private final Chip chip;
    private final int cores;
    private final Set<String> bypass;
    private final AttentionTensors tensors;

    Attention(AttentionTiling tiling, String reason, Target target, Set<String> bypass, Operands operands) {
        this.tiling = tiling;
        this.shape = tiling.shape();
        this.tasks = new Tasks(tiling);
        this.reason = reason;
        this.chip = target.chip();
        this.cores = (int) Math.min(target.cores(), tasks.count());
        this.bypass = bypass;
        this.tensors = new AttentionTensors(tiling, tasks, cores, operands);
    }

    @Override
    public Description description() {
        KeyValues keys = tiling.keys().with(KernelKeys.BYPASS, bypass);
        return new Description(shape.toString(), shape.flops(), chip.cubeFlops(shape.type()), keys, reason);
    }

    @Override
    public List<Knob> knobs() {
        List<Key<?>> blocks = List.of(AttentionOp.BLOCK_Q, AttentionOp.BLOCK_KV, AttentionOp.SPLIT_KV);
        List<Key<?>> split = List.of(AttentionOp.SPLIT_KV);
        return List.of(
                Knob.of(AttentionOp.LOOKAHEAD, tiling.lookahead(), List.of(tiling.lookahead() + 1, 1, 2, 3, 4, 0))
                        .refitting(blocks),
                Knob.of(AttentionOp.IMPLEMENTATION, tiling.implementation(), List.of(Implementation.values()))
                        .resetting(AttentionOp.TILING),
                Knob.scaled(AttentionOp.BLOCK_KV, tiling.blockKv(), Family.CUBE_BLOCK, shape.mostKeysSeen())
                        .resetting(split)
                        .refitting(blocks),
                Knob.scaled(AttentionOp.BLOCK_Q, tiling.blockQ(), Family.CUBE_BLOCK, tiling.mostRows())
                        .resetting(split)
                        .refitting(blocks),
                Knob.scaled(AttentionOp.SPLIT_KV, tiling.splits(), 1, tiling.mostBlocks()),
                Knob.slots(AttentionOp.L1_BUFFERS, tiling.l1Slots()).refitting(blocks),
                Knob.slots(AttentionOp.UB_BUFFERS, tiling.ubSlots()).refitting(blocks),
                Knob.of(AttentionOp.L0_BUFFERS, tiling.l0Slots(), List.of(2, 1)).refitting(blocks),
                Knob.of(AttentionOp.STRATEGY, tiling.strategy(), List.of(AttentionTiling.Strategy.values()))
                        .resetting(blocks),
                Knob.bypass(this));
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
        return tensors.all();
    }

    @Override
    public double instructionEstimate() {
        int blockKv = tiling.blockKv();
        L0Steps steps = L0Steps.of(tiling, chip);
        double onCube = steps.instructions(blockKv, shape.headDim()) + steps.instructions(shape.valueDim(), blockKv);
        int strips =
                Ints.ceilDiv(tiling.halfRows(), tiling.stripRows(Math.max(tiling.scoreColumns(), shape.valueDim())));
        double perBlock = (shape.backward() ? 2.5 : 1) * (onCube + 2)
                + (tiling.onChip() ? 6 : 10.0 * strips)
                + (shape.convertsCache() ? 3.0 * Ints.ceilDiv(blockKv, tiling.passRows()) : 0);
        double passes = shape.backward() ? 6.0 * shape.planes() * (shape.rows() + shape.keys()) / tiling.passRows() : 0;
        return (tiling.blocks() + (double) tasks.count()) * perBlock + passes;
    }

    @Override
    public void program(Launch launch) {
        AttentionTensor.Views views = tensors.bind(launch);
        Dealing dealing = Dealing.of(tiling, tasks, cores);
        Barrier stored =
                launch.barrier(shape.backward() ? "sums cleared" : "parts stored", PipeKind.MTE3, HALVES * cores);
        Barrier added = launch.barrier("gradients added", PipeKind.FIXPIPE, cores);
        for (int index = 0; index < cores; index++) {
            int core = index;
            Function<Engine, Iterator<KeyBlock>> blocks = unit -> new KeyBlocks(
                    tiling, tasks, dealing, core, unit.rounds(() -> KeyBlocks.work(tasks, dealing, core)));
            CoreContext context =
                    new CoreContext(launch.chip(), tiling, views, BlockHandovers.of(launch, tiling, core));
            CubeCore cube = launch.cube(core);
            Program onCube = shape.backward()
                    ? Programs.of(stored.await(PipeKind.FIXPIPE.ordinal()))
                            .then(inStageOrder(blocks.apply(cube), new BackwardCubeStages(cube, context)))
                            .then(Programs.of(added.arrive()))
                    : inStageOrder(blocks.apply(cube), new CubeStages(cube, context));
            cube.run(context.scalarWork(cube).start().then(onCube));
            for (int half = 0; half < HALVES; half++) {
                VectorCore vector = launch.vector(core, half);
                Program onVector = shape.backward()
                        ? backward(vector, context, half, blocks, stored, added)
                        : forward(vector, context, half, blocks, stored);
                vector.run(context.scalarWork(vector).start().then(onVector));
            }
        }
    }

    private Program forward(
            VectorCore vector,
            CoreContext context,
            int half,
            Function<Engine, Iterator<KeyBlock>> blocks,
            Barrier partsStored) {
        VectorStages stages = new VectorStages(vector, context, half);
        Program program = inStageOrder(
                blocks.apply(vector),
                shape.convertsCache()
                        ? new CacheConversion(vector, context, half, blocks.apply(vector), stages)
                        : stages);
        int unit = HALVES * context.handovers().core() + half;
        return tiling.splits() > 1 ? program.then(stages.mergeParts(tasks, partsStored, unit)) : program;
    }

    private Program backward(
            VectorCore vector,
            CoreContext context,
            int half,
            Function<Engine, Iterator<KeyBlock>> blocks,
            Barrier cleared,
            Barrier added) {
        GradientSums sums =
                new GradientSums(vector, context, HALVES * context.handovers().core() + half, HALVES * cores);
        return sums.clear()
                .then(Programs.of(cleared.arrive()))
                .then(inStageOrder(blocks.apply(vector), new ScoreStage(vector, context, half)))
                .then(Programs.of(added.await(PipeKind.VECTOR_MTE2.ordinal())))
                .then(sums.cast());
    }

    private Program inStageOrder(Iterator<KeyBlock> blocks, StageOrder.Stages stages) {
        return new StageOrder(blocks, tiling.lookahead(), stages);
    }
}
