package aicsim.kernel.attention;

import static aicsim.hardware.aicore.PipeKind.FIXPIPE;
import static aicsim.hardware.aicore.PipeKind.MTE1;
import static aicsim.hardware.aicore.PipeKind.MTE2;
import static aicsim.hardware.aicore.PipeKind.MTE3;
import static aicsim.hardware.aicore.PipeKind.VECTOR;
import static aicsim.hardware.aicore.PipeKind.VECTOR_MTE2;

import aicsim.hardware.aicore.Launch;
import aicsim.hardware.aicore.PipeKind;
import aicsim.hardware.aicore.Slots;

/** The slots between a cube core and one of its vector cores: in UB and L1, or in a workspace. */
record HandOver(Slots scores, Slots probabilities, Slots products) {
    static HandOver of(Launch launch, AttentionTiling tiling) {
        int results = tiling.onChip() ? tiling.ubSlots() : tiling.blocksInFlight();
        PipeKind takesResults = tiling.onChip() ? VECTOR : VECTOR_MTE2;
        return new HandOver(
                Slots.crossCore(launch, "scores", results, FIXPIPE, takesResults),
                Slots.crossCore(launch, "probabilities", tiling.blocksInFlight(), MTE3, tiling.onChip() ? MTE1 : MTE2),
                Slots.crossCore(launch, "products", results, FIXPIPE, takesResults));
    }
}
