package aicsim.profile;

/** Reads the rows of one family of CANN's operators as kernels, or throws {@link Omitted}. */
interface Operator {
    TaskKernel read(Cells cells, Evidence evidence);
}
