package aicsim.hardware.chip;

import aicsim.core.Picos;
import aicsim.input.Names;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** An Ascend chip: its figures and constants, where each came from, and how far off they are. Immutable. */
public final class Chip {
    public static final int MAX_CORES = 1024;
    public static final int VECTOR_CORES_PER_CORE = 2;

    private final String name;
    private final String preset;
    private final Family family;
    private final L2Sharing l2Sharing;
    private final double[] figures;
    private final double[] constants;
    private final Map<String, String> sources;
    private final List<ErrorRange> ranges;
    private final @Nullable Consumer<Constant> watcher;

    private Chip(Builder builder, @Nullable Consumer<Constant> watcher) {
        this.name = builder.name;
        this.preset = builder.preset;
        this.family = builder.family;
        this.l2Sharing = builder.l2Sharing;
        this.figures = builder.figures.clone();
        this.constants = builder.constants.clone();
        this.sources = Map.copyOf(builder.sources);
        this.ranges = builder.ranges;
        this.watcher = watcher;
    }

    public String name() {
        return name;
    }

    /** The preset that this chip is, or was derived from. */
    public String preset() {
        return preset;
    }

    public Family family() {
        return family;
    }

    public L2Sharing l2Sharing() {
        return l2Sharing;
    }

    public double get(Parameter parameter) {
        if (!(parameter instanceof Constant constant)) {
            return figures[((Figure) parameter).ordinal()];
        }
        if (watcher != null) {
            watcher.accept(constant);
        }
        return constants[constant.index()];
    }

    public long bytes(Figure capacity) {
        return (long) get(capacity);
    }

    public int cores() {
        return (int) get(Figure.CORES);
    }

    /** One AI Core's slice of either L2 port, in bytes per second. */
    public double l2BandwidthPerCore() {
        return get(Figure.BW_L2) / cores();
    }

    /** Cube's peak in FLOP/s, at two FLOPs per MAC; 0 for a type that it lacks. Vector is never counted in. */
    public double cubeFlops(DataType type) {
        return 2.0 * Family.CUBE_BLOCK * Family.CUBE_BLOCK * family.cubeDepth(type) * cores() * get(Figure.FREQUENCY);
    }

    public double picosPerCycle() {
        return Picos.PER_SECOND / get(Figure.FREQUENCY);
    }

    /** A constant that is given in cycles, in picoseconds. */
    public long picos(Constant cycles) {
        return Picos.roundUp(get(cycles) * picosPerCycle());
    }

    /** Where the value of this key came from. */
    public String source(String key) {
        return sources.getOrDefault(key, "not stated");
    }

    /** Whether nothing confirms the value of this key. Its source then begins with that word. */
    public boolean isAssumed(String key) {
        return source(key).startsWith("assumed");
    }

    /** Those that were found for its constants. */
    public List<ErrorRange> ranges() {
        return ranges;
    }

    public Optional<ErrorRange> range(String op, ErrorRange.Length length) {
        return ranges.stream().filter(range -> range.isOf(op, length)).findFirst();
    }

    /** This chip as it runs under the timing. */
    public Chip under(Timing timing) {
        if (timing == Timing.CALIBRATED) {
            return this;
        }
        Builder ideal = toBuilder().ranges(List.of());
        for (Constant constant : Constant.all()) {
            ideal.set(constant, constant.neutral(), "neutral");
        }
        return ideal.build();
    }

    /** Every key with its value, as a chip file has them. Reading this back gives the same chip. */
    public Map<String, Object> toPlain() {
        Map<String, Object> plain = new LinkedHashMap<>();
        plain.put(ChipKeys.BASE.name(), preset);
        plain.put(ChipKeys.NAME.name(), name);
        plain.put(ChipKeys.L2_SHARING.name(), Names.of(l2Sharing));
        Parameter.all().forEach(parameter -> plain.put(parameter.key(), get(parameter)));
        plain.put(
                ChipKeys.RANGES.name(), ranges.stream().map(ErrorRange::toPlain).toList());
        return plain;
    }

    public Builder toBuilder() {
        Builder builder = new Builder(preset, family).name(name);
        builder.l2Sharing = l2Sharing;
        System.arraycopy(figures, 0, builder.figures, 0, figures.length);
        System.arraycopy(constants, 0, builder.constants, 0, constants.length);
        builder.sources.putAll(sources);
        builder.ranges = ranges;
        return builder;
    }

    /** A chip in the making. */
    public static final class Builder {
        private final String preset;
        private final Family family;
        private final double[] figures = new double[Figure.values().length];
        private final double[] constants =
                Constant.all().stream().mapToDouble(Constant::neutral).toArray();
        private final Map<String, String> sources = new HashMap<>();
        private String name;
        private L2Sharing l2Sharing = L2Sharing.SLICED;
        private List<ErrorRange> ranges = List.of();

        Builder(String preset, Family family) {
            this.preset = preset;
            this.family = family;
            this.name = preset;
        }

        public Builder name(String newName) {
            name = newName;
            return this;
        }

        public Builder l2Sharing(L2Sharing sharing, String source) {
            l2Sharing = sharing;
            sources.put(ChipKeys.L2_SHARING.name(), source);
            return this;
        }

        /** Changing a constant takes away the ranges, which were found for its old value. */
        public Builder set(Parameter parameter, double value, String source) {
            if (parameter instanceof Figure figure) {
                figures[figure.ordinal()] = value;
            } else {
                int index = ((Constant) parameter).index();
                ranges = value == constants[index] ? ranges : List.of();
                constants[index] = value;
            }
            sources.put(parameter.key(), source);
            return this;
        }

        public Builder ranges(List<ErrorRange> found) {
            ranges = List.copyOf(found);
            return this;
        }

        public Chip build() {
            return new Chip(this, null);
        }

        /** A chip that tells {@code watcher} whenever one of its constants is read. */
        public Chip buildWatched(Consumer<Constant> watcher) {
            return new Chip(this, watcher);
        }
    }
}
