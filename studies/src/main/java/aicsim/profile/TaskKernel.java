package aicsim.profile;

import aicsim.input.Key;
import aicsim.input.KeyValues;
import aicsim.kernel.Op;
import aicsim.kernel.collective.MoeExchangeOp;
import aicsim.op.Ops;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * What a task computes.
 *
 * @param keys those of a kernel
 * @param guesses what the export leaves open or the keys cannot say, and what was taken instead
 */
public record TaskKernel(KeyValues keys, List<String> guesses, Basis basis) {
    /** What the keys rest on. */
    public enum Basis {
        /** The operator and its shapes. */
        SHAPES,
        /** The bytes of its operands alone, since the operator is unknown. */
        TRAFFIC,
        /** The row's own times, so that its simulation predicts nothing. */
        OWN_TIMES
    }

    /** Whether it exchanges data with other ranks, and so waits for the slowest of them. */
    public boolean isExchange() {
        return keys.get(Ops.OP) instanceof MoeExchangeOp;
    }

    /** The keys as numbers, booleans and strings. A function that is defined in place is a line of YAML. */
    public Map<String, Object> toPlain() {
        Map<String, Object> plain = keys.toPlain();
        plain.replaceAll((key, value) -> value instanceof Map ? inOneLine(value) : value);
        return plain;
    }

    /** A definition has only words and numbers, so nothing needs quotes. */
    private static String inOneLine(Object value) {
        return value instanceof Map<?, ?> mapping
                ? mapping.entrySet().stream()
                        .map(entry -> entry.getKey() + ": " + inOneLine(entry.getValue()))
                        .collect(Collectors.joining(", ", "{", "}"))
                : value.toString();
    }

    /** The guesses, each marked as one. */
    String note() {
        return guesses.stream().map("guess: "::concat).collect(Collectors.joining("; "));
    }

    /** Collects a kernel while an operator is read. */
    static final class Builder {
        private KeyValues keys;
        private final List<String> guesses = new ArrayList<>();
        private Basis basis = Basis.SHAPES;

        Builder(Op op) {
            keys = KeyValues.of(Ops.OP, op);
        }

        <T> Builder put(Key<T> key, T value) {
            keys = keys.with(key, value);
            return this;
        }

        Builder guess(String guess) {
            guesses.add(guess);
            return this;
        }

        Builder restOn(Basis other, String guess) {
            basis = other;
            return guess(guess);
        }

        /** A guess that the row's own times gave. */
        void infer(String guess) {
            restOn(Basis.OWN_TIMES, guess);
        }

        TaskKernel build() {
            return new TaskKernel(keys, List.copyOf(guesses), basis);
        }
    }
}
