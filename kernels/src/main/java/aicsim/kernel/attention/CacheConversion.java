package aicsim.kernel.attention;

import aicsim.core.pipe.Code;
import aicsim.core.pipe.Instruction;
import aicsim.hardware.Ints;
import aicsim.hardware.aicore.VectorCore;
import aicsim.hardware.chip.Chip;
import aicsim.hardware.memory.Region;
import aicsim.kernel.emit.SizeCache;
import aicsim.kernel.emit.Slots;
import aicsim.kernel.emit.VectorPipeline;
import java.util.Iterator;

/**
 * A vector core's stages, with its half of the widening of a narrow cache before them. That runs a block ahead of the
 * scores, so that Cube need not wait for it.
 */
final class CacheConversion implements StageOrder.Stages {
    private final VectorCore core;
    private final CoreContext context;
    private final int half;
    private final Iterator<KeyBlock> ahead;
    private final StageOrder.Stages stages;
    private final Slots converted;
    private final ScalarWork scalar;
    private final VectorPipeline pipeline;
    private final SizeCache<Instruction> widen;
    private boolean begun;

    CacheConversion(
            VectorCore core, CoreContext context, int half, Iterator<KeyBlock> blocks, StageOrder.Stages stages) {
        this.core = core;
        this.context = context;
        this.half = half;
        this.ahead = blocks;
        this.stages = stages;
        this.converted = context.handovers().converted().half(half);
        this.scalar = context.scalarWork(core);
        this.pipeline = new VectorPipeline(core, context.tiling().ubSlots(), "UB converted");
        this.widen = new SoftmaxInstructions(core, context).widen;
    }

    @Override
    public void score(Code out, KeyBlock block) {
        if (!begun) {
            begun = true;
            convert(out, ahead.next());
        }
        if (ahead.hasNext()) {
            convert(out, ahead.next());
        }
        stages.score(out, block);
    }

    @Override
    public void accumulate(Code out, KeyBlock block) {
        stages.accumulate(out, block);
    }

    private void convert(Code out, KeyBlock block) {
        AttentionTensor.Views views = context.views();
        long plane = converted.nextPlane(context.handovers().core());
        int width = context.shape().cacheWidth();
        int strip = context.tiling().passRows();
        int first = Ints.ceilDiv(block.keys() * half, Chip.VECTOR_CORES_PER_CORE);
        int end = Ints.ceilDiv(block.keys() * (half + 1), Chip.VECTOR_CORES_PER_CORE);
        scalar.findPages(out, end - first);
        converted.acquire(out);
        for (int key = first; key < end; key += strip) {
            int keys = Math.min(strip, end - key);
            Region narrow =
                    views.region(AttentionTensor.CACHE, block.tile().plane(), block.key() + key, keys, 0, width);
            Region wide = views.region(AttentionTensor.CONVERTED, plane, key, keys, 0, width);
            pipeline.load(out, core.load("load K and V", narrow));
            pipeline.computeAndStore(out, widen.get(keys, width), core.store("store K and V", wide));
        }
        converted.publish(out);
    }
}
