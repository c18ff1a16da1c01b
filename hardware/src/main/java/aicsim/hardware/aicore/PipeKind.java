package aicsim.hardware.aicore;

import aicsim.hardware.chip.Limit;
import aicsim.input.Names;
import java.util.List;

/** The pipes of an AI Core, and of the chip's DMA engine. The ordinal is the pipe's number. */
public enum PipeKind {
    /** Global memory to L1. */
    MTE2,
    /** L1 to L0A and L0B. */
    MTE1,
    CUBE,
    /** L0C to global memory or, where the family has the path, to UB. */
    FIXPIPE,
    /** Global memory to UB. */
    VECTOR_MTE2,
    VECTOR,
    /** UB to global memory or, where the family has the path, to L1. */
    MTE3,
    DMA,
    /** The cube core's scalar unit, for what it does besides issuing: setting up, and working out addresses. */
    SCALAR,
    /** The same on a vector core. */
    VECTOR_SCALAR;

    public static final List<PipeKind> ALL = List.of(values());
    public static final List<String> NAMES = Names.ofAll(values());

    public boolean isOnCubeCore() {
        return compareTo(FIXPIPE) <= 0 || this == SCALAR;
    }

    /** The cause of the time that it spends on anything but transfers. */
    public Limit limit() {
        return this == DMA ? Limit.LINK_LATENCY : Limit.valueOf(name());
    }

    public boolean isScalar() {
        return this == SCALAR || this == VECTOR_SCALAR;
    }

    boolean isOnVectorCore() {
        return !isOnCubeCore() && this != DMA;
    }
}
