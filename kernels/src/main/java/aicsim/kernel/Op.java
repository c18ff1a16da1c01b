package aicsim.kernel;

import aicsim.input.Fields;
import aicsim.input.KeyTable;
import aicsim.input.Value;
import java.util.Optional;

/** A kind of kernel: the value of {@code op}, with the keys that go with it. */
public interface Op {
    String name();

    /** The keys of this op, apart from {@code op} and {@code name}. */
    KeyTable keys();

    /** Makes every choice that the keys leave open, or refuses them. The cost must not grow with the sizes. */
    Kernel plan(Fields keys, Target target);

    /** A draw that is particular to this op, if the value asks for one. It is made after those of the sizes. */
    default Optional<Draw> draw(Value value) {
        return Optional.empty();
    }
}
