package aicsim.hardware.aicore;

import aicsim.core.pipe.Code;
import aicsim.core.pipe.Flag;

/**
 * A buffer of one or more slots that one pipe fills and another drains, in rotation. Two slots are double buffering.
 * The four methods emit the sets and waits of that hand-over; slots start free.
 */
public final class Slots {
    private final Flag full;
    private final Flag free;
    private int neverUsed;

    /** Slots between two pipes of one engine. */
    public Slots(Engine engine, String name, int count, PipeKind producer, PipeKind consumer) {
        this(count, engine.flag(name + " full", producer, consumer), engine.flag(name + " free", consumer, producer));
    }

    /** One flag each way serves all the slots, since they are filled and freed in order. */
    public Slots(int count, Flag full, Flag free) {
        this.full = full;
        this.free = free;
        this.neverUsed = count;
    }

    /** Slots between pipes of two engines. */
    public static Slots crossCore(Launch launch, String name, int count, PipeKind producer, PipeKind consumer) {
        return new Slots(
                count,
                launch.crossCoreFlag(name + " full", producer, consumer),
                launch.crossCoreFlag(name + " free", consumer, producer));
    }

    /** The producer waits for a free slot. */
    public void acquire(Code out) {
        if (neverUsed > 0) {
            neverUsed--;
        } else {
            out.add(free.await());
        }
    }

    /** The producer has filled it. */
    public void publish(Code out) {
        out.add(full.set());
    }

    /** The consumer waits for a full slot. */
    public void consume(Code out) {
        out.add(full.await());
    }

    /** The consumer is done with it. */
    public void release(Code out) {
        out.add(free.set());
    }
}
