package aicsim.profile;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * What a task computes.
 *
 * @param keys those of a kernel
 * @param guesses what the export leaves open or the keys cannot say, and what was taken instead
 */
public record TaskKernel(Map<String, Object> keys, List<String> guesses) {
    /** The guesses, each marked as one. */
    String note() {
        return guesses.stream().map("guess: "::concat).collect(Collectors.joining("; "));
    }

    /** Collects a workload while an operator is read. */
    static final class Builder {
        private final Map<String, Object> keys = new LinkedHashMap<>();
        private final List<String> guesses = new ArrayList<>();

        Builder(String op) {
            keys.put("op", op);
        }

        Builder put(String key, Object value) {
            keys.put(key, value);
            return this;
        }

        void guess(String guess) {
            guesses.add(guess);
        }

        TaskKernel build() {
            return new TaskKernel(Collections.unmodifiableMap(keys), List.copyOf(guesses));
        }
    }
}
