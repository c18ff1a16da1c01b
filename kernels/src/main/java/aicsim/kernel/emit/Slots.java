package aicsim.kernel.emit;

import static java.util.Objects.requireNonNull;

import aicsim.core.pipe.Code;
import aicsim.core.pipe.Flag;
import aicsim.core.pipe.Instruction;
import aicsim.hardware.aicore.Engine;
import aicsim.hardware.aicore.Launch;
import aicsim.hardware.aicore.PipeKind;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A buffer of one or more slots that one pipe fills and another drains, in rotation. Two slots are double buffering.
 * The methods emit the sets and waits between the two pipes; slots start free. One flag each way serves all the slots,
 * since they are filled and freed in order.
 */
public final class Slots {
    private final int count;
    private final Flag full;
    private final Flag free;

    /** At the cube core's end of a handover, the flags to the second vector core. */
    private final @Nullable Slots secondHalf;

    private int neverUsed;
    private long planesUsed;

    private Slots(int count, Flag full, Flag free, @Nullable Slots secondHalf) {
        this.count = count;
        this.full = full;
        this.free = free;
        this.secondHalf = secondHalf;
        this.neverUsed = count;
    }

    /** Slots between two pipes of one unit. */
    public static Slots within(Engine engine, String name, int count, PipeKind producer, PipeKind consumer) {
        Flag full = engine.flag(name + " full", producer, consumer);
        return new Slots(count, full, engine.flag(name + " free", consumer, producer), null);
    }

    /**
     * The cube core's end of slots that it shares with both of its vector cores, each of which fills or drains its
     * {@link #half} of a slot. This end signals to both, and waits for both.
     */
    public static Slots handover(Launch launch, String name, int count, PipeKind producer, PipeKind consumer) {
        Supplier<Flag> full = () -> launch.crossCoreFlag(name + " full", producer, consumer);
        Supplier<Flag> free = () -> launch.crossCoreFlag(name + " free", consumer, producer);
        return new Slots(count, full.get(), free.get(), new Slots(count, full.get(), free.get(), null));
    }

    /** Makes the end of a handover for vector core 0 or 1. An end counts its turns, so the core must keep it. */
    public Slots half(int half) {
        Slots flags = half == 0 ? this : requireNonNull(secondHalf);
        return new Slots(count, flags.full, flags.free, null);
    }

    /** Where this end's next slot lies in a workspace that has a plane for each slot of each AI Core. */
    public long nextPlane(int core) {
        return (long) core * count + planesUsed++ % count;
    }

    /** The producer waits for a free slot. */
    public void acquire(Code out) {
        if (neverUsed > 0) {
            neverUsed--;
        } else {
            out.add(free.await());
        }
        if (secondHalf != null) {
            secondHalf.acquire(out);
        }
    }

    /** The producer has filled it. */
    public void publish(Code out) {
        out.add(full.set());
        if (secondHalf != null) {
            secondHalf.publish(out);
        }
    }

    /** The consumer waits for a full slot. */
    public void consume(Code out) {
        out.add(full.await());
        if (secondHalf != null) {
            secondHalf.consume(out);
        }
    }

    /** The consumer is done with it. */
    public void release(Code out) {
        out.add(free.set());
        if (secondHalf != null) {
            secondHalf.release(out);
        }
    }

    /** The producer's whole turn, if one instruction fills the slot. */
    public void fill(Code out, Instruction writer) {
        acquire(out);
        out.add(writer);
        publish(out);
    }

    /** The consumer's whole turn, if one instruction uses the slot up. */
    public void drain(Code out, Instruction reader) {
        consume(out);
        out.add(reader);
        release(out);
    }
}
