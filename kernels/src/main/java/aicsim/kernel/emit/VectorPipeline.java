package aicsim.kernel.emit;

import aicsim.core.pipe.Code;
import aicsim.core.pipe.Instruction;
import aicsim.hardware.aicore.PipeKind;
import aicsim.hardware.aicore.VectorCore;
import java.util.List;

/**
 * A vector core's way through UB, a tile at a time: MTE2 fills an input slot, Vector turns it into an output slot, and
 * MTE3 stores that. A tile has any number of loads, and none if its input is in UB already.
 */
public final class VectorPipeline {
    private final Slots inputs;
    private final Slots outputs;
    private boolean loading;

    public VectorPipeline(VectorCore core, int slots, String outputName) {
        this.inputs = Slots.within(core, "UB input", slots, PipeKind.VECTOR_MTE2, PipeKind.VECTOR);
        this.outputs = Slots.within(core, outputName, slots, PipeKind.VECTOR, PipeKind.MTE3);
    }

    /** One of the next tile's loads. They share a slot. */
    public void load(Code out, Instruction load) {
        if (!loading) {
            inputs.acquire(out);
            loading = true;
        }
        out.add(load);
    }

    /** Ends a tile with one call, whose result leaves UB in one store. */
    public void computeAndStore(Code out, Instruction compute, Instruction store) {
        finish(out, List.of(compute), List.of(store));
    }

    /** Ends a tile. Its stores share a slot; without any, the result stays in UB, as a running sum does. */
    public void finish(Code out, List<Instruction> work, List<Instruction> stores) {
        awaitLoads(out);
        if (!stores.isEmpty()) {
            outputs.acquire(out);
        }
        out.addAll(work);
        freeInput(out);
        if (!stores.isEmpty()) {
            outputs.publish(out);
            outputs.consume(out);
            out.addAll(stores);
            outputs.release(out);
        }
    }

    private void awaitLoads(Code out) {
        if (loading) {
            inputs.publish(out);
            inputs.consume(out);
        }
    }

    private void freeInput(Code out) {
        if (loading) {
            inputs.release(out);
            loading = false;
        }
    }
}
