package aicsim.scenario;

import aicsim.input.Key;
import aicsim.input.Value;
import aicsim.op.Ops;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * An override of a stream's or a kernel's key, written {@code KEY} for all that have it or {@code SCOPE.KEY} for some.
 *
 * @param scope see {@link Scopes}
 * @param key without the scope; {@code arrivals.rate} and {@code params.rows} reach inside a mapping
 */
record Setting(Optional<String> scope, String key, Value written) {
    static final List<String> KERNEL_KEYS = Ops.allKeys();
    static final List<String> STREAM_KEYS = StreamKeys.TABLE.keys().stream()
            .filter(key -> !key.equals(StreamKeys.NAME) && !key.equals(StreamKeys.KERNELS))
            .map(Key::name)
            .toList();

    private static final Set<String> PLAIN_KEYS =
            Set.copyOf(Stream.concat(KERNEL_KEYS.stream(), STREAM_KEYS.stream()).toList());

    private static final List<String> STREAM_MAPPINGS = List.of(StreamKeys.ARRIVALS.name(), StreamKeys.SIZES.name());
    private static final List<String> KERNEL_MAPPINGS = Ops.ALL.stream()
            .flatMap(op -> op.keys().keys().stream())
            .filter(key -> key.type().isMapping())
            .map(Key::name)
            .toList();

    /** A command line takes these for an option, a file of arguments or the start of the value, or cannot show them. */
    private static final Pattern NOT_IN_AN_ARGUMENT = Pattern.compile("^[-@]|[=\\p{Cc}]");

    /** Empty if the key is no stream's or kernel's, whatever they are called. */
    static Optional<Setting> of(Value written) {
        return of(written, scope -> false);
    }

    /**
     * Names may have dots, so the longest key wins. But {@code params.m} is the {@code m} of something called
     * {@code params}, if there is such a thing.
     */
    static Optional<Setting> of(Value written, Predicate<String> isScope) {
        Optional<Setting> plain = splits(written)
                .filter(split -> PLAIN_KEYS.contains(split.key) || split.isInside(STREAM_MAPPINGS))
                .findFirst();
        List<Setting> nested =
                splits(written).filter(split -> split.isInside(KERNEL_MAPPINGS)).toList();
        if (nested.isEmpty()) {
            return plain;
        }
        return Stream.concat(plain.stream(), nested.stream())
                .filter(split -> split.scope.map(isScope::test).orElse(true))
                .findFirst()
                .or(() -> Optional.of(nested.get(0)));
    }

    /** Whether a key after this name can be typed, and is read as a key of what has the name. */
    static boolean canBeScope(String name) {
        return !Overrides.isChipKey(name + ".")
                && !NOT_IN_AN_ARGUMENT.matcher(name).find()
                && Stream.of(name.split("\\.", -1))
                        .noneMatch(part -> STREAM_MAPPINGS.contains(part) || KERNEL_MAPPINGS.contains(part));
    }

    boolean isOfStream() {
        return !KERNEL_KEYS.contains(outer());
    }

    /** The key of the stream or kernel itself: {@code params} of {@code params.rows}. */
    String outer() {
        return path().get(0);
    }

    List<String> path() {
        return List.of(key.split("\\.", -1));
    }

    boolean isInsideKernelKey() {
        return isInside(KERNEL_MAPPINGS);
    }

    /** The value under another key. */
    Value as(String name) {
        return written.under(name);
    }

    private boolean isInside(List<String> mappings) {
        int dot = key.indexOf('.');
        return dot >= 0 && mappings.contains(key.substring(0, dot));
    }

    /** Every way to cut it into a scope and a key, the longest key first. */
    private static Stream<Setting> splits(Value written) {
        String whole = written.key();
        return IntStream.range(-1, whole.length())
                .filter(dot -> dot < 0 || whole.charAt(dot) == '.')
                .mapToObj(dot -> new Setting(
                        dot < 0 ? Optional.empty() : Optional.of(whole.substring(0, dot)),
                        whole.substring(dot + 1),
                        written));
    }
}
