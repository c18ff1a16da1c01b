package aicsim.core.pipe;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The stretch of a program that has been made and not yet issued. */
public final class Code {
    private final Program program;
    private Instruction[] made = new Instruction[64];
    private int size;
    private int next;
    private boolean more = true;

    public Code(Program program) {
        this.program = program;
    }

    public void add(Instruction instruction) {
        if (size == made.length) {
            made = Arrays.copyOf(made, 2 * size);
        }
        made[size++] = instruction;
    }

    /** The next instruction to issue, or null at the end of the program. */
    public @Nullable Instruction peek() {
        while (next == size) {
            if (!more) {
                return null;
            }
            next = 0;
            size = 0;
            more = program.emit(this);
        }
        return made[next];
    }

    public void advance() {
        next++;
    }
}
