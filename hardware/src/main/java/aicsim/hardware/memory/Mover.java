package aicsim.hardware.memory;

import aicsim.core.pipe.Operation;
import java.util.function.LongConsumer;

/**
 * A pipe that moves data to or from global memory, and where its transfers are counted.
 *
 * @param maxBytesPerSecond the engine's own rate; infinite for those of an AI Core, which only links hold back
 * @param latencies receives each transfer's time from its start until its data has landed, in picoseconds
 */
public record Mover(
        MemorySystem memory,
        Kind kind,
        int core,
        int pipe,
        double maxBytesPerSecond,
        LinkRoute route,
        Traffic traffic,
        LongConsumer latencies) {
    /** The engine that the pipe belongs to. */
    public enum Kind {
        CUBE,
        VECTOR,
        /** Reaches L2's contents and HBM without crossing any core's share of a port. */
        DMA
    }

    public Operation load(Region region) {
        return new Request(this, region, false);
    }

    public Operation store(Region region) {
        return new Request(this, region, true);
    }

    /** Of bytes that are in the core already. */
    public Operation send(long bytes) {
        return completion -> new Send(this).begin(bytes, completion);
    }

    /** What waits in a pipe's queue. Far more wait than run, so the larger {@link Transfer} is made only when it begins. */
    private record Request(Mover mover, Region region, boolean isStore) implements Operation {
        @Override
        public void begin(Completion completion) {
            new Transfer(mover, region, isStore).begin(completion);
        }

        @Override
        public void rehearse(int times) {
            new Transfer(mover, region, isStore).rehearse(times);
        }
    }
}
