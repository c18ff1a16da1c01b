package aicsim.kernel.emit;

import aicsim.core.pipe.Code;
import aicsim.core.pipe.Flag;
import aicsim.core.pipe.Instruction;
import aicsim.hardware.aicore.CubeCore;
import aicsim.hardware.aicore.PipeKind;

/**
 * A cube core's way from L1 to Fixpipe. For each step along K, MTE1 fills an L0 slot and Cube accumulates it into an
 * L0C slot; after a tile's last step, Fixpipe drains that.
 *
 * <p>Under the unit flag two instructions trail each other through L0C in 512-byte pieces: the second may start with
 * the first, and cannot end before it. So its wait for the slot comes after it, not before.
 */
public final class CubePipeline {
    private final Slots l0;
    private final Slots l0c;
    private final boolean unitFlag;
    private final Flag lastMmadStarts;
    private boolean holdsL0c;

    public CubePipeline(CubeCore cube, int l0Slots, int l0cSlots, boolean unitFlag) {
        this.l0 = Slots.within(cube, "L0", l0Slots, PipeKind.MTE1, PipeKind.CUBE);
        this.l0c = Slots.within(cube, "L0C", l0cSlots, PipeKind.CUBE, PipeKind.FIXPIPE);
        this.unitFlag = unitFlag;
        this.lastMmadStarts =
                cube.flag("unit flag", PipeKind.CUBE, PipeKind.FIXPIPE).stalling();
    }

    /** Cube waits for the tile's L0C slot, unless it has it. If nobody asks sooner, the tile's first MMAD does. */
    public void acquireL0c(Code out) {
        if (!holdsL0c) {
            l0c.acquire(out);
            holdsL0c = true;
        }
    }

    /** MTE1 waits for an L0 slot. The caller then emits the step's copies. */
    public void beginStep(Code out) {
        l0.acquire(out);
    }

    /** Ends the step with its MMAD, so many times over. */
    public void multiply(Code out, Instruction mmad, int times, boolean lastStep) {
        l0.publish(out);
        l0.consume(out);
        if (!unitFlag) {
            acquireL0c(out);
        }
        for (int i = 1; i <= times; i++) {
            if (unitFlag && lastStep && i == times) {
                out.add(lastMmadStarts.set());
            }
            out.add(mmad);
            acquireL0c(out);
        }
        l0.release(out);
        if (lastStep) {
            l0c.publish(out);
            holdsL0c = false;
        }
    }

    /** Fixpipe takes the finished tile out of L0C. */
    public void drain(Code out, Instruction transfer) {
        if (unitFlag) {
            out.add(lastMmadStarts.await());
            out.add(transfer);
            l0c.consume(out);
            l0c.release(out);
        } else {
            l0c.drain(out, transfer);
        }
    }
}
