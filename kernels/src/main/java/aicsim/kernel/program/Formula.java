package aicsim.kernel.program;

import static java.util.Objects.requireNonNull;

import aicsim.input.InputException;
import aicsim.input.Names;
import aicsim.input.Value;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongBinaryOperator;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import java.util.regex.Pattern;

/** Whole-number arithmetic on a unit's variables, such as {@code 8 * (core / 4) + i}. */
final class Formula {
    private static final int MAX_LENGTH = 200;
    private static final Pattern NUMBER = Pattern.compile("[0-9]{1,15}");
    private static final Pattern TOKEN = Pattern.compile(NUMBER + "|" + Identifiers.NAME + "|[^\\h\\v]");

    private final Value text;
    private final Map<String, Integer> variables;
    private final Deque<String> tokens = new ArrayDeque<>();

    private Formula(Value text, Map<String, Integer> variables) {
        this.text = text;
        this.variables = variables;
        TOKEN.matcher(text.asText()).results().forEach(token -> tokens.add(token.group()));
    }

    /** A function of the array in which {@code variables} gives each name a place. */
    static ToLongFunction<long[]> read(Value text, Map<String, Integer> variables) {
        if (text.asText().length() > MAX_LENGTH) {
            throw text.error("a formula has at most " + MAX_LENGTH + " characters");
        }
        Formula formula = new Formula(text, variables);
        ToLongFunction<long[]> whole = formula.sum();
        if (!formula.tokens.isEmpty()) {
            throw formula.expected("one of + - * / %");
        }
        return values -> {
            try {
                return whole.applyAsLong(values);
            } catch (ArithmeticException e) {
                throw text.error(Names.quote(text.asText()) + " divides by zero or overflows");
            }
        };
    }

    private ToLongFunction<long[]> sum() {
        return chain(this::product, Map.of("+", Math::addExact, "-", Math::subtractExact));
    }

    private ToLongFunction<long[]> product() {
        return chain(this::atom, Map.of("*", Math::multiplyExact, "/", Math::floorDiv, "%", Math::floorMod));
    }

    private ToLongFunction<long[]> chain(
            Supplier<ToLongFunction<long[]>> operand, Map<String, LongBinaryOperator> operators) {
        ToLongFunction<long[]> result = operand.get();
        while (!tokens.isEmpty() && operators.containsKey(tokens.element())) {
            LongBinaryOperator operator = requireNonNull(operators.get(tokens.remove()));
            ToLongFunction<long[]> left = result;
            ToLongFunction<long[]> right = operand.get();
            result = values -> operator.applyAsLong(left.applyAsLong(values), right.applyAsLong(values));
        }
        return result;
    }

    private ToLongFunction<long[]> atom() {
        if (take("(")) {
            ToLongFunction<long[]> inner = sum();
            if (!take(")")) {
                throw expected("')'");
            }
            return inner;
        }
        String token = Objects.toString(tokens.peek(), "");
        if (NUMBER.matcher(token).matches()) {
            long number = Long.parseLong(tokens.remove());
            return values -> number;
        }
        Integer place = variables.get(token);
        if (place == null) {
            throw expected("a number or one of " + String.join(", ", variables.keySet()));
        }
        tokens.remove();
        return values -> values[place];
    }

    private boolean take(String token) {
        return token.equals(tokens.peek()) && tokens.remove(token);
    }

    private InputException expected(String what) {
        return text.error(
                "expected " + what + (tokens.isEmpty() ? " at the end" : ", not " + Names.quote(tokens.element())));
    }
}
