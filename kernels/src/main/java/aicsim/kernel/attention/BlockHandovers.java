package aicsim.kernel.attention;

import static aicsim.hardware.aicore.PipeKind.FIXPIPE;
import static aicsim.hardware.aicore.PipeKind.MTE1;
import static aicsim.hardware.aicore.PipeKind.MTE2;
import static aicsim.hardware.aicore.PipeKind.MTE3;
import static aicsim.hardware.aicore.PipeKind.VECTOR;
import static aicsim.hardware.aicore.PipeKind.VECTOR_MTE2;

import aicsim.hardware.aicore.Launch;
import aicsim.hardware.aicore.PipeKind;
import aicsim.kernel.emit.Slots;

/**
 * What passes between the cube core and the vector cores for each block: through UB and L1, or through workspaces.
 *
 * @param converted keys and values of a cache that has a narrower type
 */
record BlockHandovers(int core, Slots converted, Slots scores, Slots probabilities, Slots products) {
    static BlockHandovers of(Launch launch, AttentionTiling tiling, int core) {
        int resultSlots = tiling.onChip() ? tiling.ubSlots() : tiling.blocksInFlight();
        PipeKind resultReader = tiling.onChip() ? VECTOR : VECTOR_MTE2;
        return new BlockHandovers(
                core,
                Slots.handover(launch, "converted", tiling.convertedSlots(), MTE3, MTE2),
                Slots.handover(launch, "scores", resultSlots, FIXPIPE, resultReader),
                Slots.handover(launch, "probabilities", tiling.blocksInFlight(), MTE3, tiling.onChip() ? MTE1 : MTE2),
                Slots.handover(launch, "products", resultSlots, FIXPIPE, resultReader));
    }
}
