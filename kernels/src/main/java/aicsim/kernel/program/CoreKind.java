package aicsim.kernel.program;

import aicsim.hardware.aicore.PipeKind;
import aicsim.hardware.chip.Chip;
import aicsim.input.Names;
import aicsim.input.Type;
import aicsim.input.Value;
import java.util.LinkedHashMap;
import java.util.Map;

/** The part of an AI Core that a list of instructions is for. Both vector cores run the same list. */
enum CoreKind {
    CUBE,
    VECTOR;

    /** The pipes of an AI Core, by the names that results give them. */
    static final Type<PipeKind> PIPE = Type.choice(pipes(false)).describedAs("a pipe");

    static final Type<PipeKind> PIPE_OR_SCALAR = Type.choice(pipes(true)).describedAs("a pipe, or `scalar`");

    private static Map<String, PipeKind> pipes(boolean withScalar) {
        Map<String, PipeKind> pipes = new LinkedHashMap<>();
        PipeKind.ALL.stream()
                .filter(pipe -> pipe != PipeKind.DMA && (withScalar || !pipe.isScalar()))
                .forEach(pipe -> pipes.put(Names.of(pipe), pipe));
        return pipes;
    }

    static CoreKind of(PipeKind pipe) {
        return pipe.isOnCubeCore() ? CUBE : VECTOR;
    }

    int unitsPerCore() {
        return this == CUBE ? 1 : Chip.VECTOR_CORES_PER_CORE;
    }

    PipeKind scalar() {
        return this == CUBE ? PipeKind.SCALAR : PipeKind.VECTOR_SCALAR;
    }

    /** Refuses a use of a pipe that the other side has. */
    PipeKind requirePipe(PipeKind pipe, Value use, String what) {
        if (of(pipe) != this) {
            throw use.error(what + " " + Names.of(pipe) + ", which is a pipe of the " + Names.of(of(pipe)) + " core"
                    + (pipe == PipeKind.MTE2 ? "; the vector core's is vector_mte2" : ""));
        }
        return pipe;
    }
}
