package aicsim.kernel.program.formula;

import aicsim.input.InputException;
import aicsim.input.Names;
import aicsim.input.Value;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A whole number that may depend on a unit's variables, such as {@code 8 * (core / 4) + i}. A {@link Scope} reads it. */
public final class Formula {
    /** The places that there are for variables. */
    public static final int PLACES = Long.SIZE;

    private final Value text;
    private final Term term;
    private final long min;
    private final long max;

    Formula(Value text, Term term, long min, long max) {
        this.text = text;
        this.term = term;
        this.min = min;
        this.max = max;
    }

    public static Formula of(Value text, long number) {
        return new Formula(text, new Term.Constant(number), number, number);
    }

    /** Its value, or an error at its line. */
    public long at(long[] values) {
        long value;
        try {
            value = term.at(values);
        } catch (ArithmeticException e) {
            throw error(dividesByZero(term, values) ? "divides by zero" : "overflows", values);
        }
        if (value < min || value > max) {
            String limit = value < min ? "at least " + min : "at most " + max;
            throw error("must be " + limit + ", but is " + value, values);
        }
        return value;
    }

    /** Bounds that hold every value that it has while its variables keep within theirs. */
    public Bounds within(Bounds[] bounds) {
        return term.within(bounds);
    }

    /** Whether it uses any of these variables, given as a bit for each place. */
    public boolean uses(long variables) {
        return (term.variables() & variables) != 0;
    }

    public OptionalLong constant() {
        return term instanceof Term.Constant only ? OptionalLong.of(only.value()) : OptionalLong.empty();
    }

    /** The steps that it takes to work it out. */
    public int size() {
        return term.size();
    }

    /** 0 where this is 0, and 1 elsewhere. */
    public Formula truth() {
        return new Formula(text, Term.of(Arithmetic.UNEQUAL, term, new Term.Constant(0)), 0, 1);
    }

    public Value text() {
        return text;
    }

    /** The end of a sentence about it, such as " where core = 0 and i = 3"; empty if it has no variables. */
    public String where(long[] values) {
        String known = variables(term)
                .map(variable -> variable.name() + " = " + variable.at(values))
                .distinct()
                .collect(Collectors.joining(" and "));
        return known.isEmpty() ? "" : " where " + known;
    }

    private InputException error(String fault, long[] values) {
        return text.error(Names.quote(text.asText()) + " " + fault + where(values));
    }

    private static Stream<Term.Variable> variables(Term term) {
        if (term instanceof Term.Pair pair) {
            return Stream.concat(variables(pair.left()), variables(pair.right()));
        }
        return term instanceof Term.Variable variable ? Stream.of(variable) : Stream.empty();
    }

    /** Tells the two faults apart, which the exception does not once Java has compiled the code. */
    private static boolean dividesByZero(Term term, long[] values) {
        try {
            return term instanceof Term.Pair pair
                    && (dividesByZero(pair.left(), values)
                            || dividesByZero(pair.right(), values)
                            || (pair.operation().divides() && pair.right().at(values) == 0));
        } catch (ArithmeticException overflow) {
            return false;
        }
    }
}
