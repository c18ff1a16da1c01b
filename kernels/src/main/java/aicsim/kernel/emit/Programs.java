package aicsim.kernel.emit;

import aicsim.core.pipe.Code;
import aicsim.core.pipe.Instruction;
import aicsim.core.pipe.Program;
import aicsim.hardware.Ints;
import aicsim.hardware.aicore.Engine;
import aicsim.hardware.aicore.Rounds;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ObjLongConsumer;

/** Loops over programs, unrolled only as far as the scalar unit has got. */
public final class Programs {
    public static final Program NONE = out -> false;

    private Programs() {}

    /** A short stretch of code, all made at one time. It keeps no state, so it can be run again. */
    public static Program once(Consumer<Code> emitter) {
        return out -> {
            emitter.accept(out);
            return false;
        };
    }

    /** These instructions, which exist already. */
    public static Program of(Instruction... instructions) {
        return once(out -> List.of(instructions).forEach(out::add));
    }

    /** The body for {@code from}, {@code from + step}, ... below {@code to}. */
    public static Program counting(long from, long to, long step, ObjLongConsumer<Code> body) {
        return nested(Rounds.ALL, from, to, step, 1, (out, outer, inner) -> body.accept(out, outer));
    }

    /** The body of two nested loops. */
    public interface InnerBody {
        void emit(Code out, long outer, long inner);
    }

    /**
     * As {@link #counting}, around a second loop that counts from 0 to {@code innerCount}, which is at least 1. Each turn
     * of the outer loop is one of the unit's {@link Rounds}.
     */
    public static Program inRounds(Engine engine, long from, long to, long step, long innerCount, InnerBody body) {
        return nested(
                engine.rounds(() -> (double) Ints.ceilDiv(Math.max(0, to - from), step)),
                from,
                to,
                step,
                innerCount,
                body);
    }

    static Program nested(Rounds rounds, long from, long to, long step, long innerCount, InnerBody body) {
        return new Program() {
            private long outer = from;
            private long inner;

            @Override
            public boolean emit(Code out) {
                while (inner == 0 && outer < to && rounds.skips(1)) {
                    outer += step;
                }
                if (outer < to) {
                    body.emit(out, outer, inner++);
                }
                if (inner == innerCount) {
                    inner = 0;
                    outer += step;
                }
                return outer < to;
            }
        };
    }

    /** The program of each item in turn. */
    public static <T> Program each(Iterator<T> items, Function<T, Program> programOf) {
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
