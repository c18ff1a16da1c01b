package aicsim.kernel.matmul.stream;

import aicsim.core.pipe.Code;
import aicsim.hardware.aicore.PipeKind;
import aicsim.hardware.aicore.Slots;
import java.util.List;
import java.util.function.BiConsumer;

/** Slots between a cube core and both of its vector cores, each of which fills or drains its half of a slot. */
record Handover(List<Slots> halves) {
    static Handover of(CoreSetup site, String name, int count, PipeKind producer, PipeKind consumer) {
        return new Handover(List.of(
                Slots.crossCore(site.launch, name, count, producer, consumer),
                Slots.crossCore(site.launch, name, count, producer, consumer)));
    }

    /** One vector core's end. */
    Slots of(VectorSide vector) {
        return halves.get(vector.half);
    }

    /** The cube core's end: a method of {@link Slots}, for both halves. */
    void both(BiConsumer<Slots, Code> action, Code out) {
        action.accept(halves.get(0), out);
        action.accept(halves.get(1), out);
    }
}
