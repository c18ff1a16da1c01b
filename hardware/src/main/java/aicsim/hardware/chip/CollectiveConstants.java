package aicsim.hardware.chip;

/** The constants of collectives. */
public final class CollectiveConstants {
    static final Constant.Group GROUP = new Constant.Group();

    private CollectiveConstants() {}
}
