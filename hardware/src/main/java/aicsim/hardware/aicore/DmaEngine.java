package aicsim.hardware.aicore;

import aicsim.core.pipe.Instruction;
import aicsim.hardware.memory.LinkRoute;
import aicsim.hardware.memory.Mover;
import aicsim.hardware.memory.Region;

/** A copy engine outside the AI Cores. It meets them in L2's contents and on HBM. */
public final class DmaEngine extends Engine {
    /** A stream has so many, which run side by side. */
    public static final int CHANNELS = 2;

    private final Mover mover;

    DmaEngine(Launch launch, Unit unit, double bytesPerSecond, LinkRoute route) {
        super(launch, unit);
        mover = mover(Mover.Kind.DMA, PipeKind.DMA, bytesPerSecond, route);
    }

    /** Reads a region, which leaves it in L2 unless it bypasses. */
    public Instruction read(String name, Region region) {
        return load(mover, name, region);
    }

    public Instruction write(String name, Region region) {
        return store(mover, name, region);
    }
}
