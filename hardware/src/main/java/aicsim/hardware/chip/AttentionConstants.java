package aicsim.hardware.chip;

/** The constants of attention. */
public final class AttentionConstants {
    static final Constant.Group GROUP = new Constant.Group();

    private AttentionConstants() {}
}
