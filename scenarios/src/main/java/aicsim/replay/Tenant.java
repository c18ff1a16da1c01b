package aicsim.replay;

import aicsim.hardware.aicore.PipeKind;
import aicsim.hardware.memory.Channel;
import aicsim.hardware.memory.MemorySystem;
import aicsim.hardware.memory.Traffic;
import java.util.function.ToDoubleFunction;

/** The chip as one stream has it, and what the stream has moved there. */
final class Tenant {
    final MemorySystem memory;
    final CoreArbiter arbiter;
    private final Traffic ended = new Traffic(PipeKind.ALL.size());
    private ToDoubleFunction<Channel> running = channel -> 0;

    Tenant(MemorySystem memory, CoreArbiter arbiter) {
        this.memory = memory;
        this.arbiter = arbiter;
    }

    /** @param carried the bytes that the step has moved at the time when it is asked */
    void stepBegan(ToDoubleFunction<Channel> carried) {
        running = carried;
    }

    void stepEnded(StepOutcome outcome) {
        running = channel -> 0;
        ended.add(outcome.traffic());
    }

    double carried(Channel channel) {
        return (double) ended.bytes(channel) + running.applyAsDouble(channel);
    }
}
