package aicsim.kernel.matmul.stream;

import aicsim.core.pipe.Code;
import aicsim.core.pipe.Program;
import java.util.Iterator;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ObjLongConsumer;

/** Loops over programs, unrolled only as far as the scalar unit has got. */
final class Programs {
    static final Program NONE = out -> false;

    private Programs() {}

    static Program once(Consumer<Code> emitter) {
        return out -> {
            emitter.accept(out);
            return false;
        };
    }

    /** {@code body} between two short stretches of code, such as a wait and a set. */
    static Program between(Consumer<Code> before, Program body, Consumer<Code> after) {
        return once(before).then(body).then(once(after));
    }

    /** The body for {@code from}, {@code from + step}, ... below {@code to}. */
    static Program counting(long from, long to, long step, ObjLongConsumer<Code> body) {
        return new Program() {
            private long next = from;

            @Override
            public boolean emit(Code out) {
                if (next < to) {
                    body.accept(out, next);
                    next += step;
                }
                return next < to;
            }
        };
    }

    /** The program of each item in turn. */
    static <T> Program each(Iterator<T> items, Function<T, Program> programOf) {
        return new Program() {
            private Program current = NONE;

            @Override
            public boolean emit(Code out) {
                if (current.emit(out)) {
                    return true;
                }
                if (!items.hasNext()) {
                    return false;
                }
                current = programOf.apply(items.next());
                return true;
            }
        };
    }
}
