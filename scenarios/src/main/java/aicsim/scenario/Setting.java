package aicsim.scenario;

import aicsim.input.Key;
import aicsim.input.Value;
import aicsim.op.Ops;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * An override of a stream's or a kernel's key, written {@code KEY} for all that have it or {@code NAME.KEY} for one.
 *
 * @param scope the name of a stream or a kernel
 * @param key without the scope; {@code arrivals.rate} and {@code sizes.tokens} reach inside a stream's mappings
 */
record Setting(Optional<String> scope, String key, Value written) {
    static final List<String> KERNEL_KEYS = Ops.allKeys();
    static final List<String> STREAM_KEYS = StreamKeys.TABLE.keys().stream()
            .filter(key -> !key.equals(StreamKeys.NAME) && !key.equals(StreamKeys.KERNELS))
            .map(Key::name)
            .toList();

    private static final Set<String> PLAIN_KEYS =
            Set.copyOf(Stream.concat(KERNEL_KEYS.stream(), STREAM_KEYS.stream()).toList());

    /** Empty if the key is no stream's or kernel's. Names may have dots, so the longest key wins. */
    static Optional<Setting> of(Value written) {
        String whole = written.key();
        int start = 0;
        do {
            String key = whole.substring(start);
            if (PLAIN_KEYS.contains(key) || isNested(key)) {
                Optional<String> scope = start == 0 ? Optional.empty() : Optional.of(whole.substring(0, start - 1));
                return Optional.of(new Setting(scope, key, written));
            }
            start = whole.indexOf('.', start) + 1;
        } while (start > 0);
        return Optional.empty();
    }

    boolean isOfStream() {
        return !KERNEL_KEYS.contains(key);
    }

    boolean reaches(String name) {
        return scope.map(name::equals).orElse(true);
    }

    /** The value under another key. */
    Value as(String name) {
        return written.under(name);
    }

    private static boolean isNested(String key) {
        return key.startsWith(StreamKeys.ARRIVALS + ".") || key.startsWith(StreamKeys.SIZES + ".");
    }
}
