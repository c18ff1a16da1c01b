package aicsim.core.pipe;

import java.util.Arrays;
import java.util.List;

/** The stretch of a program that it has made last. */
public final class Code {
    private final Program program;
    private Instruction[] made = new Instruction[64];
    private int size;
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

    public void addAll(List<Instruction> instructions) {
        for (int i = 0; i < instructions.size(); i++) {
            add(instructions.get(i));
        }
    }

    /** Replaces the stretch with the next one, which may be empty; false at the end of the program. */
    public boolean refill() {
        size = 0;
        if (!more) {
            return false;
        }
        more = program.emit(this);
        return true;
    }

    public int size() {
        return size;
    }

    public Instruction get(int index) {
        return made[index];
    }
}
