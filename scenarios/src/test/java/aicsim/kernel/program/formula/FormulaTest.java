package aicsim.kernel.program.formula;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import aicsim.input.InputException;
import aicsim.input.Place;
import aicsim.input.Value;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FormulaTest {
    private static final Scope SCOPE =
            Scope.EMPTY.withVariable("i", 0).withVariable("j", 1).withConstant("rows", 7);
    private static final List<String> OPERATORS =
            List.of("+", "-", "*", "/", "%", "==", "!=", "<", "<=", ">", ">=", "min", "max", "ceil_div");

    /** A formula as a tree of its own, which is worked out in numbers of any length. */
    private record Tree(String symbol, List<Tree> operands) {
        static Tree random(Random random, int depth) {
            if (depth == 0 || random.nextInt(5) == 0) {
                List<String> leaves = List.of("i", "j", "i", "j", "rows", "0", "1", "2", "3", "16", "4000000000");
                return new Tree(leaves.get(random.nextInt(leaves.size())), List.of());
            }
            return new Tree(
                    OPERATORS.get(random.nextInt(OPERATORS.size())),
                    List.of(random(random, depth - 1), random(random, depth - 1)));
        }

        int precedence() {
            return switch (symbol) {
                case "==", "!=", "<", "<=", ">", ">=" -> 0;
                case "+", "-" -> 1;
                case "*", "/", "%" -> 2;
                default -> 3;
            };
        }

        /** With no more brackets than it needs. */
        String text(int least) {
            if (operands.isEmpty()) {
                return symbol;
            }
            if (precedence() == 3) {
                return symbol + "(" + operands.get(0).text(0) + ", "
                        + operands.get(1).text(0) + ")";
            }
            String text = operands.get(0).text(Math.max(1, precedence()))
                    + symbol
                    + operands.get(1).text(precedence() + 1);
            return precedence() < least ? "(" + text + ")" : text;
        }

        /** Empty if any step divides by zero or needs more than 64 bits. */
        Optional<BigInteger> at(long i, long j) {
            if (operands.isEmpty()) {
                return Optional.of(BigInteger.valueOf(
                        switch (symbol) {
                            case "i" -> i;
                            case "j" -> j;
                            case "rows" -> 7;
                            default -> Long.parseLong(symbol);
                        }));
            }
            return operands.get(0)
                    .at(i, j)
                    .flatMap(a -> operands.get(1).at(i, j).flatMap(b -> apply(a, b)))
                    .filter(result -> result.bitLength() < Long.SIZE);
        }

        private Optional<BigInteger> apply(BigInteger a, BigInteger b) {
            int order = a.compareTo(b);
            return switch (symbol) {
                case "+" -> Optional.of(a.add(b));
                case "-" -> Optional.of(a.subtract(b));
                case "*" -> Optional.of(a.multiply(b));
                case "/" -> divide(a, b, RoundingMode.FLOOR);
                case "ceil_div" -> divide(a, b, RoundingMode.CEILING);
                case "%" -> divide(a, b, RoundingMode.FLOOR).map(quotient -> a.subtract(quotient.multiply(b)));
                case "min" -> Optional.of(a.min(b));
                case "max" -> Optional.of(a.max(b));
                case "!=" -> truth(order != 0);
                default -> truth(symbol.contains(order < 0 ? "<" : order > 0 ? ">" : "="));
            };
        }

        private static Optional<BigInteger> truth(boolean holds) {
            return Optional.of(holds ? BigInteger.ONE : BigInteger.ZERO);
        }

        private static Optional<BigInteger> divide(BigInteger a, BigInteger b, RoundingMode rounding) {
            return b.signum() == 0
                    ? Optional.empty()
                    : Optional.of(new BigDecimal(a)
                            .divide(new BigDecimal(b), 0, rounding)
                            .toBigInteger());
        }
    }

    private static Formula read(String text) {
        return SCOPE.whole(Value.text(new Place("test.yaml", 9), "loop", text));
    }

    @Property(seed = "1", tries = 1500)
    void agreesWithExactArithmeticAndKeepsWithinItsBounds(@ForAll long seed) {
        Random random = new Random(seed);
        Tree tree = Tree.random(random, 3);
        Formula formula = read(tree.text(0));
        long firstI = random.nextInt(24) - 8L;
        long firstJ = random.nextInt(24) - 8L;
        Bounds[] box = {new Bounds(firstI, firstI + random.nextInt(5)), new Bounds(firstJ, firstJ + random.nextInt(3))};
        Bounds bounds = formula.within(box);

        for (long i = box[0].low(); i <= box[0].high(); i++) {
            for (long j = box[1].low(); j <= box[1].high(); j++) {
                long[] values = {i, j};
                Optional<BigInteger> exact = tree.at(i, j);
                if (exact.isPresent()) {
                    assertThat(formula.at(values))
                            .as(tree.text(0))
                            .isEqualTo(exact.get().longValue())
                            .isBetween(bounds.low(), bounds.high());
                } else {
                    assertThatThrownBy(() -> formula.at(values)).isInstanceOf(InputException.class);
                    assertThat(bounds).as(tree.text(0)).isEqualTo(Bounds.UNKNOWN);
                }
            }
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "1 <= i < 3 | 0",
                "1 <= i <= 3 != j | 1",
                "-i / 2 | -2",
                "-i % 4 | 1",
                "2 - -i | 5",
                "rows * 2KiB + 1.5 KiB | 15872",
                "32KiB | 32768",
                "1e3 + 4_096 | 5096",
                "TRUE + false | 1",
                "-12 | -12"
            })
    void reads(String text, long value) {
        assertThat(read(text).at(new long[] {3, 5})).isEqualTo(value);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "8 / (i - 3) | '8 / (i - 3)' divides by zero where i = 3",
                "rows % 0 | 'rows % 0' divides by zero",
                "j * 4e18 + i / 0 * 0 | where j = 5 and i = 3",
                "j * 4e18 | 'j * 4e18' overflows where j = 5",
                "1.5 * i | expected a whole number, not '1.5'",
                "2i | not '2i'",
                "i > 0 and j > 0 | write (a) * (b) for 'and'",
                "i = 3 | expected one of + - * / % == != < <= > >=, not '='",
                "row + 1 | expected a number or one of i, j, rows, not 'row'",
                "sqrt(i) | expected one of min, max, ceil_div before '(', not 'sqrt'",
                "min(i) | expected ',', not ')'",
                "i * 5us | expected a number, not a time"
            })
    void namesTheFaultAndItsPlace(String text, String cause) {
        assertThatThrownBy(() -> read(text).at(new long[] {3, 5}))
                .isInstanceOf(InputException.class)
                .hasMessageStartingWith("test.yaml:9: loop: ")
                .hasMessageContaining(cause);
    }
}
