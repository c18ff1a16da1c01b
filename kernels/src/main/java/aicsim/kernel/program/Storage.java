package aicsim.kernel.program;

import aicsim.hardware.aicore.PipeKind;
import aicsim.hardware.chip.Figure;
import java.util.List;
import java.util.Optional;

/** Where a buffer lies. */
enum Storage {
    /** A workspace of each AI Core's own, in global memory. */
    GM,
    L1,
    L0A,
    L0B,
    L0C,
    /** Each vector core has its own. */
    UB;

    Optional<Figure> capacity() {
        return switch (this) {
            case GM -> Optional.empty();
            case L1 -> Optional.of(Figure.L1_SIZE);
            case L0A -> Optional.of(Figure.L0A_SIZE);
            case L0B -> Optional.of(Figure.L0B_SIZE);
            case L0C -> Optional.of(Figure.L0C_SIZE);
            case UB -> Optional.of(Figure.UB_SIZE);
        };
    }

    /** What a pipe can write, or read. */
    static List<Storage> reachedBy(PipeKind pipe, boolean writes) {
        return switch (pipe) {
            case MTE2 -> List.of(writes ? L1 : GM);
            case MTE1 -> writes ? List.of(L0A, L0B) : List.of(L1);
            case CUBE -> writes ? List.of(L0C) : List.of(L0A, L0B, L0C);
            case FIXPIPE -> writes ? List.of(GM, L1, UB) : List.of(L0C, L1);
            case VECTOR_MTE2 -> List.of(writes ? UB : GM);
            case VECTOR -> List.of(UB);
            case MTE3 -> writes ? List.of(GM, L1) : List.of(UB);
            case DMA, SCALAR, VECTOR_SCALAR -> List.of();
        };
    }
}
