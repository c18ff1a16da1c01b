package aicsim.hardware.chip;

/** The constants of vector kernels. */
public final class VectorConstants {
    static final Constant.Group GROUP = new Constant.Group();

    private VectorConstants() {}
}
