package aicsim.kernel;

import aicsim.hardware.Ints;
import aicsim.hardware.memory.TensorUse;
import aicsim.input.Key;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.DoubleStream;

/**
 * A key that a kernel's author is free to change, since it changes how the work is done and not what is computed.
 * Values are spelt as {@code --set} takes them.
 *
 * @param key such as {@code lookahead} or {@code params.rows}
 * @param others the values worth trying, the likeliest first; some may be refused, as when a buffer overflows
 * @param resets the keys that are chosen anew with each value
 * @param refits those that are chosen anew only if the value is refused beside them
 */
public record Knob(String key, String present, List<String> others, List<String> resets, List<String> refits) {
    public Knob {
        others = others.stream()
                .filter(value -> !value.equals(present))
                .distinct()
                .toList();
    }

    public Knob(String key, String present, List<String> values) {
        this(key, present, values, List.of(), List.of());
    }

    /** The present value may be among the values. */
    public static <T> Knob of(Key<T> key, T present, List<T> values) {
        return new Knob(
                key.name(),
                key.type().spell(present).toString(),
                values.stream().map(value -> key.type().spell(value).toString()).toList());
    }

    public static Knob flag(Key<Boolean> key, boolean present) {
        return of(key, present, List.of(!present));
    }

    /** The slots of a buffer. */
    public static Knob slots(Key<Integer> key, int present) {
        return of(key, present, List.of(2, 3, 4, 1));
    }

    /** An extent or a count, at twice and half its value and then between those, in whole grains up to a limit. */
    public static Knob scaled(Key<?> key, long present, long grain, long most) {
        return new Knob(
                key.name(),
                Long.toString(present),
                DoubleStream.of(2, 0.5, 1.5, 0.75)
                        .mapToLong(factor -> Math.min(most, (long) Math.ceil(factor * (double) present)))
                        .mapToObj(value -> Long.toString(Ints.up(value, grain)))
                        .toList());
    }

    /** {@code bypass}, with each of the kernel's operands in turn sent the other way. */
    public static Knob bypass(Kernel kernel) {
        Set<String> present = kernel.description().chosen().get(KernelKeys.BYPASS);
        return of(
                KernelKeys.BYPASS,
                present,
                kernel.operands().stream()
                        .map(TensorUse::role)
                        .filter(KernelKeys.ROLES::contains)
                        .map(role -> toggled(present, role))
                        .toList());
    }

    /** With only these other values. */
    public Knob among(List<String> values) {
        return new Knob(key, present, values, resets, refits);
    }

    public Knob resetting(List<? extends Key<?>> keys) {
        return new Knob(key, present, others, keys.stream().map(Key::name).toList(), refits);
    }

    public Knob refitting(List<? extends Key<?>> keys) {
        return new Knob(
                key, present, others, resets, keys.stream().map(Key::name).toList());
    }

    private static Set<String> toggled(Set<String> roles, String role) {
        Set<String> changed = new HashSet<>(roles);
        if (!changed.remove(role)) {
            changed.add(role);
        }
        return changed;
    }
}
