package aicsim.kernel.matmul.stream;

import aicsim.core.pipe.Instruction;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** An on-chip instruction that depends only on its size. Sizes come in runs, so the last one is kept. */
final class Sized {
    private final LongFunction<Instruction> make;
    private @Nullable Instruction kept;
    private long keptSize;

    Sized(LongFunction<Instruction> make) {
        this.make = make;
    }

    Instruction of(long size) {
        if (kept == null || size != keptSize) {
            kept = make.apply(size);
            keptSize = size;
        }
        return kept;
    }
}
