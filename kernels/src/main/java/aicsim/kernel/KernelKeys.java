package aicsim.kernel;

import aicsim.hardware.chip.DataType;
import aicsim.input.Key;
import aicsim.input.KeyTable;
import aicsim.input.Names;
import aicsim.input.Quantity;
import aicsim.input.Type;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** The keys that several ops have, and the types of which ops make their own. */
public final class KernelKeys {
    public static final Type<Long> SIDE = Type.wholeLong(1, Kernel.MAX_SIZE);

    /** A side that a stream may draw. */
    public static final Type<Long> SIZE = SIDE.asSize();

    /** The same where only the number of elements is limited. */
    public static final Type<Long> LONG_SIZE =
            Type.wholeLong(1, Extents.MAX_ELEMENTS).asSize();

    public static final Type<Long> BYTES = bytes(1);
    public static final Type<Integer> SLOTS = Type.whole(1, Extents.MAX_SLOTS);
    public static final Type<Double> RATE = Type.measure(Quantity.BANDWIDTH, 1e6, 1e18);
    public static final Type<DataType> DATA_TYPE =
            Type.named(DataType::read, Names.ofAll(DataType.values())).describedAs("a [type](chips.md#types)");

    /** The roles of two inputs and an output. */
    public static final List<String> ROLES = List.of("a", "b", "c");

    /** What L2 holds of a kernel's inputs when they are first used. */
    public enum L2State {
        COLD,
        WARM
    }

    public static final KeyTable TABLE = new KeyTable("shared");
    public static final Key<Integer> CORES = TABLE.optional(
            "cores", Type.whole(1, Integer.MAX_VALUE), "all", "Use at most this many of the stream's AI Cores");
    public static final Key<Integer> VECTOR_CORES = TABLE.optional(
            "vector_cores",
            Type.whole(1, Integer.MAX_VALUE),
            "two for each AI Core; a collective has one for each rank",
            "Use at most this many vector cores, in a kernel that has no work for Cube: a vector function, a copy, an MoE exchange, or a collective with `engine: cores`");
    public static final Key<L2State> L2 = TABLE.withDefault(
            "l2",
            Type.choice(L2State.class),
            L2State.COLD,
            "`warm`: the inputs are in L2 at their first use, as far as they fit");
    public static final Key<Set<String>> BYPASS = TABLE.optional(
            "bypass",
            roles(ROLES),
            "`none`; a library may choose, and collectives have `a c`",
            "The operands that skip L2's contents, such as `a b`");
    public static final Key<String> TENSOR_A =
            tensor("a", "A name for input `a`. One name is one piece of memory throughout a run.");
    public static final Key<String> TENSOR_B = tensor("b", "The same for input `b`, where there is one");
    public static final Key<String> TENSOR_C = tensor("c", "The same for the output, `c`");

    private KernelKeys() {}

    /** A number of bytes, such as {@code 4096} or {@code 1.5MiB}, rounded up to a whole one. */
    public static Type<Long> bytes(long min) {
        Type<Double> size = Type.measure(Quantity.CAPACITY, (double) min, (double) Extents.MAX_ELEMENTS);
        return Type.of(value -> (long) Math.ceil(size.read(value)), size.inWords(), size.schema());
    }

    /** A set of these roles; {@code none} is the empty one. */
    public static Type<Set<String>> roles(List<String> roles) {
        Map<String, String> choices = new LinkedHashMap<>();
        roles.forEach(role -> choices.put(role, role));
        choices.put("none", "none");
        Type<List<String>> listed = Type.choice(choices).list();
        return Type.<Set<String>>of(
                        value -> listed.read(value).stream()
                                .filter(role -> !role.equals("none"))
                                .collect(Collectors.toUnmodifiableSet()),
                        "some of `" + String.join(" ", roles) + "`, or `none`",
                        listed.schema())
                .speltBy(set -> set.isEmpty() ? "none" : String.join(" ", new TreeSet<>(set)));
    }

    /** The key that names the tensor in a role. A program's roles are its own, so these cannot all be declared. */
    public static String tensorKey(String role) {
        return "tensor_" + role;
    }

    private static Key<String> tensor(String role, String meaning) {
        return TABLE.optional(tensorKey(role), Type.TEXT, "new memory", meaning);
    }
}
