package aicsim.profile;

import aicsim.input.Key;
import aicsim.input.KeyValues;
import aicsim.kernel.Op;
import aicsim.scenario.Ops;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/**
 * What a task computes.
 *
 * @param keys those of a kernel
 * @param guesses what the export leaves open or the keys cannot say, and what was taken instead
 */
public record TaskKernel(KeyValues keys, List<String> guesses) {
    /** The guesses, each marked as one. */
    String note() {
        return guesses.stream().map("guess: "::concat).collect(Collectors.joining("; "));
    }

    /** Collects a kernel while an operator is read. */
    static final class Builder {
        private KeyValues keys;
        private final List<String> guesses = new ArrayList<>();

        Builder(Op op) {
            keys = KeyValues.of(Ops.OP, op);
        }

        <T> Builder put(Key<T> key, T value) {
            keys = keys.with(key, value);
            return this;
        }

        void guess(String guess) {
            guesses.add(guess);
        }

        TaskKernel build() {
            return new TaskKernel(keys, List.copyOf(guesses));
        }
    }
}
