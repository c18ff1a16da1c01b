package aicsim.profile;

import aicsim.hardware.aicore.PipeKind;
import aicsim.table.Header;
import java.util.List;

/** A column of an export, under every name that the tools and their releases have given it. */
enum Column {
    NAME("Name", "Op Name"),
    TYPE("Type", "OP Type"),
    CORE("Accelerator Core", "Task Type"),
    DEVICE("Device_id"),
    STEP("Step Id", "Step"),
    STREAM("Stream ID"),
    START("Start Time(us)", "Task Start Time(us)"),
    DURATION("Duration(us)", "Task Duration(us)"),
    BLOCK_DIM("Block Dim", "Block Num"),
    HF32("HF32 Eligible"),
    INPUT_SHAPES("Input Shapes"),
    INPUT_TYPES("Input Data Types"),
    INPUT_FORMATS("Input Formats"),
    OUTPUT_SHAPES("Output Shapes"),
    OUTPUT_TYPES("Output Data Types"),
    OUTPUT_FORMATS("Output Formats"),
    CUBE_CORE_TIME("aicore_time(us)", "aic_time(us)"),
    CUBE_CORE_CYCLES("aic_total_cycles"),
    CUBE_OCCUPANCY("cube_utilization(%)"),
    VECTOR_CORE_TIME("aiv_time(us)"),
    VECTOR_CORE_CYCLES("aiv_total_cycles"),
    BLOCK("block_id"),
    SUB_BLOCK("sub_block_id"),
    KERNEL("kernel"),
    CLOCK("Current Freq"),
    MTE2("aic_mte2_time(us)"),
    MTE1("aic_mte1_time(us)"),
    CUBE("aic_mac_time(us)", "aic_cube_time(us)"),
    FIXPIPE("aic_fixpipe_time(us)"),
    VECTOR_MTE2("aiv_mte2_time(us)"),
    VECTOR("aiv_vec_time(us)"),
    MTE3("aiv_mte3_time(us)"),
    SCALAR("aic_scalar_time(us)"),
    VECTOR_SCALAR("aiv_scalar_time(us)");

    @SuppressWarnings("ImmutableEnumChecker") // Unmodifiable.
    private final List<String> names;

    Column(String... names) {
        this.names = List.of(names);
    }

    /** The column of a pipe's busy time. */
    static Column of(PipeKind pipe) {
        return valueOf(pipe.name());
    }

    boolean isIn(Header header) {
        return names.stream().anyMatch(header::has);
    }

    /** The name that this header has for it or, if it has none, the first. */
    String nameIn(Header header) {
        return names.stream().filter(header::has).findFirst().orElse(names.get(0));
    }
}
