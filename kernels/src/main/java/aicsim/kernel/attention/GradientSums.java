package aicsim.kernel.attention;

import static aicsim.kernel.attention.AttentionTensor.CACHE_GRADIENT;
import static aicsim.kernel.attention.AttentionTensor.CACHE_SUMS;
import static aicsim.kernel.attention.AttentionTensor.OUTPUT;
import static aicsim.kernel.attention.AttentionTensor.OUTPUT_GRADIENT;
import static aicsim.kernel.attention.AttentionTensor.QUERY_SUMS;

import aicsim.core.pipe.Code;
import aicsim.core.pipe.Instruction;
import aicsim.core.pipe.Program;
import aicsim.hardware.Ints;
import aicsim.hardware.aicore.VectorCore;
import aicsim.hardware.memory.Region;
import aicsim.kernel.emit.Programs;
import aicsim.kernel.emit.SizeCache;
import aicsim.kernel.emit.VectorPipeline;
import java.util.function.BiFunction;

/**
 * A vector core's passes around the backward one. Before it, the fp32 sums of the gradients are cleared, and dO · O is
 * taken for each query. After it, the sums are cast to the gradients. The vector cores take strips of rows in turn.
 */
final class GradientSums {
    /** The work on some rows of a plane, each of which it finds in the tensors that it names. */
    private interface StripBody {
        void emit(Code out, BiFunction<AttentionTensor, Integer, Region> stripOf);
    }

    private final VectorCore core;
    private final CoreContext context;
    private final AttentionShape shape;
    private final int unit;
    private final int units;
    private final VectorPipeline pipeline;
    private final SoftmaxInstructions instructions;

    GradientSums(VectorCore core, CoreContext context, int unit, int units) {
        this.core = core;
        this.context = context;
        this.shape = context.shape();
        this.unit = unit;
        this.units = units;
        this.pipeline = new VectorPipeline(core, context.tiling().ubSlots(), "UB gradient");
        this.instructions = new SoftmaxInstructions(core, context);
    }

    Program clear() {
        Program queries = strips(shape.rows(), (out, stripOf) -> {
            pipeline.load(out, core.load("load dO and O", stripOf.apply(OUTPUT_GRADIENT, 2 * shape.valueDim())));
            store(out, "clear dQ", stripOf.apply(QUERY_SUMS, shape.headDim()), instructions.rescale, shape.valueDim());
        });
        return queries.then(strips(shape.keys(), (out, stripOf) -> {
            Region sums = stripOf.apply(CACHE_SUMS, shape.cacheWidth());
            store(out, "clear dK and dV", sums, instructions.normalise, shape.cacheWidth());
        }));
    }

    Program cast() {
        return cast("dQ", QUERY_SUMS, OUTPUT, shape.rows(), shape.headDim())
                .then(cast("dK and dV", CACHE_SUMS, CACHE_GRADIENT, shape.keys(), shape.cacheWidth()));
    }

    private Program cast(String name, AttentionTensor sums, AttentionTensor gradient, long rows, int width) {
        String load = "load " + name;
        String store = "store " + name;
        return strips(rows, (out, stripOf) -> {
            pipeline.load(out, core.load(load, stripOf.apply(sums, width)));
            store(out, store, stripOf.apply(gradient, width), instructions.normalise, width);
        });
    }

    private void store(Code out, String name, Region region, SizeCache<Instruction> compute, int width) {
        pipeline.computeAndStore(out, compute.get(region.rows(), width), core.store(name, region));
    }

    private Program strips(long planeRows, StripBody body) {
        int most = context.tiling().passRows();
        long perPlane = Ints.ceilDiv(planeRows, most);
        return Programs.counting(unit, shape.planes() * perPlane, units, (out, strip) -> {
            long row = strip % perPlane * most;
            long rows = Math.min(most, planeRows - row);
            body.emit(out, (tensor, width) -> context.views().region(tensor, strip / perPlane, row, rows, 0, width));
        });
    }
}
