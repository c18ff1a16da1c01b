package aicsim.kernel.program;

import aicsim.core.pipe.Code;
import aicsim.core.pipe.Flag;
import aicsim.hardware.aicore.Engine;
import aicsim.hardware.aicore.Launch;

/** A program's flag between two pipes during one launch, with a bound on how far its sets run ahead of its waits. */
final class BoundedFlag {
    /**
     * The simulator keeps the time of each set until its wait. So that a runaway pipe cannot fill memory, it gets room
     * for two batches of sets, and one more for each batch that has been taken. A chip would have hung long before.
     */
    private static final int BATCH = 1024;

    private final Flag flag;
    private final Flag room;
    private long sets;

    /** Negative while initial sets are left. */
    private long waits;

    private BoundedFlag(Flags.Spec spec, Flag flag, Flag room) {
        this.flag = flag;
        this.room = room;
        this.waits = -spec.initial();
    }

    static BoundedFlag within(Engine engine, Flags.Spec spec) {
        return new BoundedFlag(
                spec,
                engine.flag(spec.name(), spec.from(), spec.to()),
                engine.flag(roomName(spec), spec.to(), spec.from()));
    }

    static BoundedFlag across(Launch launch, Flags.Spec spec) {
        return new BoundedFlag(
                spec,
                launch.crossCoreFlag(spec.name(), spec.from(), spec.to()),
                launch.crossCoreFlag(roomName(spec), spec.to(), spec.from()));
    }

    private static String roomName(Flags.Spec spec) {
        return "room for more sets of " + spec.name();
    }

    void set(Code out) {
        if (sets % BATCH == 0 && sets >= 2 * BATCH) {
            out.add(room.await());
        }
        sets++;
        out.add(flag.set());
    }

    void await(Code out) {
        if (++waits > 0) {
            out.add(flag.await());
            if (waits % BATCH == 0) {
                out.add(room.set());
            }
        }
    }
}
