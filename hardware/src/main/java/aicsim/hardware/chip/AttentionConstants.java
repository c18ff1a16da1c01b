package aicsim.hardware.chip;

import static aicsim.input.Quantity.NUMBER;

/** The scalar time of the library's attention, and that of reading a paged cache. */
public final class AttentionConstants {
    static final Constant.Group GROUP = new Constant.Group();

    public static final Constant START_CYCLES =
            GROUP.add(cycles("attention_start_cycles", "scalar time before the library's attention loads anything")
                    .fittedWithin(1000, 60_000, 0));
    public static final Constant TASK_CYCLES = GROUP.add(
            cycles("attention_task_cycles", "its scalar time for each task").fittedWithin(0, 10_000, 200));
    public static final Constant MASK_CYCLES =
            GROUP.add(cycles("attention_mask_cycles", "its scalar time for each query of a block that is partly masked")
                    .fittedWithin(0, 100, 2));
    public static final Constant STEP_CYCLES =
            GROUP.add(cycles("attention_step_cycles", "its scalar time for each MMAD of a prefill")
                    .fittedWithin(0, 2000, 100));
    public static final Constant DECODE_STEP_CYCLES =
            GROUP.add(cycles("attention_decode_step_cycles", "the same for each MMAD of a decode")
                    .fittedWithin(0, 2000, 100));
    public static final Constant LATENT_STEP_CYCLES =
            GROUP.add(cycles("attention_latent_step_cycles", "the same for each MMAD on a latent cache")
                    .fittedWithin(0, 2000, 100));
    public static final Constant PAGE_CYCLES =
            GROUP.add(cycles("attention_page_cycles", "scalar time to find a page of a cache and ask for it"));

    private AttentionConstants() {}

    private static Constant cycles(String key, String meaning) {
        return Constant.of(key, NUMBER, 0, 0, 1e6, meaning);
    }
}
