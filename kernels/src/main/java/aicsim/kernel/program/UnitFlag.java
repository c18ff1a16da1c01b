package aicsim.kernel.program;

import aicsim.core.pipe.Code;
import aicsim.core.pipe.Flag;
import aicsim.core.pipe.Instruction;
import aicsim.hardware.aicore.Engine;
import aicsim.hardware.aicore.PipeKind;

/**
 * The unit flag of one cube core, as {@link aicsim.kernel.emit.CubePipeline} has it with one slot of L0C. An instruction
 * that trails another may start with it, and cannot end before it. So its wait comes after it.
 */
final class UnitFlag {
    private final Flag lastMmadStarts;
    private final Flag full;
    private final Flag free;
    private boolean trailsFixpipe;

    UnitFlag(Engine core) {
        lastMmadStarts = core.flag("unit flag", PipeKind.CUBE, PipeKind.FIXPIPE).stalling();
        full = core.flag("L0C full, by the unit flag", PipeKind.CUBE, PipeKind.FIXPIPE);
        free = core.flag("L0C free, by the unit flag", PipeKind.FIXPIPE, PipeKind.CUBE);
    }

    /** Any MMAD. The one after a tile's last trails Fixpipe. */
    void multiply(Code out, Instruction mmad, boolean isLast) {
        if (isLast) {
            out.add(lastMmadStarts.set());
        }
        out.add(mmad);
        if (trailsFixpipe) {
            out.add(free.await());
        }
        if (isLast) {
            out.add(full.set());
        }
        trailsFixpipe = isLast;
    }

    /** Fixpipe trails a tile's last MMAD. */
    void drain(Code out, Instruction transfer) {
        out.add(lastMmadStarts.await());
        out.add(transfer);
        out.add(full.await());
        out.add(free.set());
    }
}
