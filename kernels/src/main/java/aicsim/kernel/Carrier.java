package aicsim.kernel;

/** What moves a kernel's data: the values of {@code engine}. */
public enum Carrier {
    CORES,
    DMA
}
