package aicsim.kernel.program;

import aicsim.kernel.program.Statement.Loop;
import aicsim.kernel.program.formula.Formula;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One unit's place in its statements. It runs the loops, and hands out everything else. */
final class Cursor {
    /** A loop that has begun. One object serves each level of nesting. */
    private static final class Level {
        final @Nullable Level outer;

        @Nullable
        Level inner;

        List<Statement> body = List.of();
        int next;
        int variable;
        long count;

        Level(@Nullable Level outer) {
            this.outer = outer;
        }
    }

    /** The variables, as they are for the statement that was handed out last. */
    final long[] values = new long[Formula.PLACES];

    private Level level = new Level(null);

    Cursor(List<Statement> body, int core, int half) {
        level.body = body;
        values[Statement.CORE] = core;
        values[Statement.HALF] = half;
    }

    /** Null at the end. */
    @Nullable
    Statement next() {
        while (true) {
            Level current = level;
            if (current.next < current.body.size()) {
                Statement statement = current.body.get(current.next++);
                if (!(statement instanceof Loop loop)) {
                    return statement;
                }
                enter(loop);
            } else if (current.outer == null) {
                return null;
            } else if (++values[current.variable] < current.count) {
                current.next = 0;
            } else {
                level = current.outer;
            }
        }
    }

    private void enter(Loop loop) {
        long count = loop.count().at(values);
        if (count > 0) {
            if (level.inner == null) {
                level.inner = new Level(level);
            }
            level = level.inner;
            level.body = loop.body();
            level.next = 0;
            level.variable = loop.variable();
            level.count = count;
            values[loop.variable()] = 0;
        }
    }
}
