package aicsim.core.pipe;

/** A processor's instructions in program order, made only as they are needed. */
@FunctionalInterface
public interface Program {
    /** Appends the next few instructions, or none, and says whether to call again. */
    boolean emit(Code out);

    /** This program, and then another. */
    default Program then(Program next) {
        return new Program() {
            private boolean inFirst = true;

            @Override
            public boolean emit(Code out) {
                if (!inFirst) {
                    return next.emit(out);
                }
                inFirst = Program.this.emit(out);
                return true;
            }
        };
    }
}
