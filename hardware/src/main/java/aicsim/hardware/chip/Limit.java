package aicsim.hardware.chip;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What takes time. Results name these as causes, and links and trails know them by their ordinals. */
public enum Limit {
    // What sets a transfer's rate, and then its latency.
    DMA("the DMA engine's rate"),
    HBM("HBM", Figure.BW_HBM),
    L2_READ("L2 read bandwidth", Figure.BW_L2),
    L2_WRITE("L2 write bandwidth", Figure.BW_L2),
    HBM_LIMIT("a stream's bw_hbm_limit"),
    LINK("the link's bandwidth", Figure.BW_LINK),
    CORE_PORT("one core's port into L2 (bw_core_port)", Constant.BW_CORE_PORT),
    CORE_MISS("one engine's rate of misses (bw_core_miss)", Constant.BW_CORE_MISS),
    SHARED_MISS("the rate of a miss that cores share (bw_shared_miss)", Constant.BW_SHARED_MISS),
    CORE_LINK("the senders' own rate (bw_core_link)"),
    SHORT_TRANSFERS("the least time of a transfer"),
    LATENCY("memory latency"),

    // What else keeps a pipe busy. Each pipe's own work has its name.
    LINK_LATENCY("the link's latency"),
    RECONFIGURE("setting up circuits"),
    MTE2("MTE2"),
    MTE1("MTE1"),
    CUBE("Cube"),
    FIXPIPE("Fixpipe"),
    VECTOR_MTE2("Vector MTE2"),
    VECTOR("Vector"),
    MTE3("MTE3"),
    SCALAR("scalar work"),
    VECTOR_SCALAR("the vector cores' scalar work"),

    // What lies between instructions, and between kernels.
    ISSUE("issuing instructions"),
    FLAGS("the delay of flags"),
    LAUNCH("the launch"),
    HOST("the host"),
    ARRIVALS("waiting for requests");

    public static final List<Limit> ALL = List.of(values());
    public static final List<Limit> OF_TRANSFERS = ALL.subList(0, LATENCY.ordinal() + 1);

    private final String title;

    @SuppressWarnings("ImmutableEnumChecker") // Figures and constants never change.
    private final @Nullable Parameter rate;

    Limit(String title) {
        this(title, null);
    }

    Limit(String title, @Nullable Parameter rate) {
        this.title = title;
        this.rate = rate;
    }

    /** In running text. */
    public String title() {
        return title;
    }

    /** The key of the chip that gives its bandwidth, if one does. */
    public Optional<Parameter> rate() {
        return Optional.ofNullable(rate);
    }
}
