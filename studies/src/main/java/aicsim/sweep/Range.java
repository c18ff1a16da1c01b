package aicsim.sweep;

import aicsim.input.Fields;
import aicsim.input.Key;
import aicsim.input.KeyTable;
import aicsim.input.Names;
import aicsim.input.Type;
import aicsim.input.Value;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The values of {@code {from, to, step}} or {@code {from, to, factor}}, both ends included, in the unit in which they
 * were written. The arithmetic is decimal, so steps of 0.1 end exactly where they should.
 */
final class Range {
    private static final Type<Value> NUMBER = Type.asWritten("a number, with its unit", Type.json("number", "string"));
    private static final KeyTable TABLE = new KeyTable("range");
    private static final Key<Value> FROM = TABLE.required("from", NUMBER, "The first value");
    private static final Key<Value> TO = TABLE.required("to", NUMBER, "The last value, if the steps meet it");
    private static final Key<Value> STEP = TABLE.optional("step", NUMBER, "1", "Added to each value to give the next");
    private static final Key<Value> FACTOR = TABLE.optional("factor", NUMBER, "", "In place of `step`: multiplies it");

    private static final int MAX_MULTIPLES = 10_000;
    private static final MathContext DIGITS = new MathContext(19);
    private static final Pattern MEASURE = Pattern.compile(
            "([-+]?(?:\\d[\\d_]{0,18}\\.?\\d{0,18}|\\.\\d{1,18})(?:[eE][-+]?\\d{1,2})?)\\h*([\\p{L}/]*)");

    private final Value range;
    private final String unit;

    private Range(Value range, String unit) {
        this.range = range;
        this.unit = unit;
    }

    static List<Value> read(Value range) {
        Fields keys = range.asFields().allowOnly(TABLE);
        if (keys.has(STEP) && keys.has(FACTOR)) {
            throw keys.error(FACTOR, "give either step or factor");
        }
        Range reader = new Range(range, measure(keys.read(FROM)).group(2));
        BigDecimal from = reader.inUnit(keys.read(FROM));
        BigDecimal to = reader.inUnit(keys.read(TO));
        if (to.compareTo(from) < 0) {
            throw keys.error(TO, "is less than from");
        }
        return keys.has(FACTOR)
                ? reader.multiples(from, to, keys.read(FACTOR))
                : reader.steps(from, to, keys.get(STEP).map(reader::inUnit).orElse(BigDecimal.ONE));
    }

    private List<Value> steps(BigDecimal from, BigDecimal to, BigDecimal step) {
        if (step.signum() <= 0) {
            throw range.error("step must be more than 0");
        }
        BigDecimal count = to.subtract(from).divideToIntegralValue(step).add(BigDecimal.ONE);
        if (count.compareTo(BigDecimal.valueOf(SweepBlock.MAX_CASES)) > 0) {
            throw range.error("more than the limit of " + SweepBlock.MAX_CASES + " values; give a larger step");
        }
        return new AbstractList<>() {
            @Override
            public Value get(int index) {
                return value(from.add(step.multiply(BigDecimal.valueOf(index))));
            }

            @Override
            public int size() {
                return count.intValue();
            }
        };
    }

    private List<Value> multiples(BigDecimal from, BigDecimal to, Value written) {
        Matcher measure = measure(written);
        BigDecimal factor = number(measure);
        if (factor.compareTo(BigDecimal.ONE) <= 0 || !measure.group(2).isEmpty() || from.signum() <= 0) {
            throw written.error("must be a plain number above 1, and from must be more than 0");
        }
        List<Value> values = new ArrayList<>();
        for (BigDecimal next = from; next.compareTo(to) <= 0; next = next.multiply(factor, DIGITS)) {
            if (values.size() == MAX_MULTIPLES) {
                throw written.error("gives more than the limit of " + MAX_MULTIPLES + " values");
            }
            values.add(value(next));
        }
        return values;
    }

    private BigDecimal inUnit(Value written) {
        Matcher measure = measure(written);
        if (!measure.group(2).equalsIgnoreCase(unit)) {
            throw written.error("write from, to and step in one unit; from has " + (unit.isEmpty() ? "none" : unit));
        }
        return number(measure);
    }

    private Value value(BigDecimal number) {
        return Value.text(
                range.place(), range.key(), number.stripTrailingZeros().toPlainString() + unit);
    }

    private static Matcher measure(Value written) {
        Matcher measure = MEASURE.matcher(written.asText());
        if (!measure.matches()) {
            throw written.error("expected a number, with its unit if it has one, not " + Names.quote(written.asText()));
        }
        return measure;
    }

    private static BigDecimal number(Matcher measure) {
        return new BigDecimal(measure.group(1).replace("_", ""));
    }
}
