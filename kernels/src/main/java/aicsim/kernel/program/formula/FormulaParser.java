package aicsim.kernel.program.formula;

import static aicsim.kernel.program.formula.Arithmetic.AT_LEAST;
import static aicsim.kernel.program.formula.Arithmetic.AT_MOST;
import static aicsim.kernel.program.formula.Arithmetic.CEIL_DIV;
import static aicsim.kernel.program.formula.Arithmetic.DIVIDE;
import static aicsim.kernel.program.formula.Arithmetic.EQUAL;
import static aicsim.kernel.program.formula.Arithmetic.LESS;
import static aicsim.kernel.program.formula.Arithmetic.MAX;
import static aicsim.kernel.program.formula.Arithmetic.MIN;
import static aicsim.kernel.program.formula.Arithmetic.MINUS;
import static aicsim.kernel.program.formula.Arithmetic.MORE;
import static aicsim.kernel.program.formula.Arithmetic.PLUS;
import static aicsim.kernel.program.formula.Arithmetic.REMAINDER;
import static aicsim.kernel.program.formula.Arithmetic.TIMES;
import static aicsim.kernel.program.formula.Arithmetic.UNEQUAL;

import aicsim.input.InputException;
import aicsim.input.Names;
import aicsim.input.Quantity;
import aicsim.input.Value;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads one formula, by recursive descent. Precedence is Python's, and so is a chain such as {@code 1 <= t < n}. */
final class FormulaParser {
    /** @param isTime it has a time in it, and so comes to picoseconds */
    record Parsed(Term term, boolean isTime) {}

    private static final String DIGITS = "(?:\\d[\\d_]*+\\.?\\d*+|\\.\\d++)(?:[eE][-+]?\\d++)?+";

    /** A number, perhaps with a unit. */
    static final Pattern NUMERAL = Pattern.compile("[-+]?" + DIGITS + "\\h*+(\\p{L}*+)");

    private static final int MAX_LENGTH = 200;

    /** With its arguments written out, which could double it at each call. */
    private static final int MAX_SIZE = 1000;

    /** A unit may stand apart from its number, and a word that is none may not. */
    private static final Pattern TOKEN = Pattern.compile(
            DIGITS + "(?:\\h*(?i:[kmgt]i?b|b|[pnuµμm]?s)\\b|\\p{L}*)|" + Scope.NAME + "|[=!<>]=|[^\\h\\v]");

    private static final List<Arithmetic> FUNCTIONS = List.of(MIN, MAX, CEIL_DIV);
    private static final List<Arithmetic> COMPARISONS = List.of(EQUAL, UNEQUAL, LESS, AT_MOST, MORE, AT_LEAST);
    private static final Set<String> LOGIC = Set.of("and", "or", "not", "&", "|", "!");

    private final Value text;
    private final Scope scope;
    private final Deque<String> tokens = new ArrayDeque<>();
    private boolean isTime;

    private FormulaParser(Value text, Scope scope) {
        this.text = text;
        this.scope = scope;
        TOKEN.matcher(text.asText()).results().forEach(token -> tokens.add(token.group()));
    }

    static Parsed parse(Value text, Scope scope) {
        if (text.asText().length() > MAX_LENGTH) {
            throw text.error("a formula has at most " + MAX_LENGTH + " characters");
        }
        FormulaParser parser = new FormulaParser(text, scope);
        Term whole = parser.comparison();
        if (!parser.tokens.isEmpty()) {
            throw parser.expected("one of + - * / % == != < <= > >=");
        }
        return new Parsed(whole, parser.isTime);
    }

    private Term comparison() {
        Term left = sum();
        Optional<Term> all = Optional.empty();
        for (Optional<Arithmetic> next = take(COMPARISONS); next.isPresent(); next = take(COMPARISONS)) {
            Term right = sum();
            Term link = pair(next.get(), left, right);
            all = Optional.of(all.map(earlier -> pair(MIN, earlier, link)).orElse(link));
            left = right;
        }
        return all.orElse(left);
    }

    private Term sum() {
        return chain(this::product, List.of(PLUS, MINUS));
    }

    private Term product() {
        return chain(this::atom, List.of(TIMES, DIVIDE, REMAINDER));
    }

    private Term chain(Supplier<Term> operand, List<Arithmetic> operators) {
        Term result = operand.get();
        for (Optional<Arithmetic> next = take(operators); next.isPresent(); next = take(operators)) {
            result = pair(next.get(), result, operand.get());
        }
        return result;
    }

    private Term atom() {
        if (take("-")) {
            return pair(MINUS, new Term.Constant(0), atom());
        }
        if (take("(")) {
            return before(")");
        }
        String token = Objects.toString(tokens.peek(), "");
        Matcher numeral = NUMERAL.matcher(token);
        if (numeral.matches()) {
            return new Term.Constant(number(tokens.remove(), numeral.group(1)));
        }
        if (Scope.NAME.matcher(token).matches()
                && tokens.stream().skip(1).limit(1).anyMatch("("::equals)) {
            Arithmetic function = take(FUNCTIONS).orElseThrow(() -> expected("one of min, max, ceil_div before '('"));
            tokens.remove();
            return pair(function, before(","), before(")"));
        }
        Parsed named =
                scope.find(token).orElseThrow(() -> expected("a number or one of " + String.join(", ", scope.names())));
        tokens.remove();
        isTime |= named.isTime();
        return named.term();
    }

    private Term before(String end) {
        Term inner = comparison();
        if (!take(end)) {
            throw expected("'" + end + "'");
        }
        return inner;
    }

    private long number(String token, String unit) {
        Value written = Value.text(text.place(), text.key(), token);
        if (unit.isEmpty()) {
            return written.asLong(0, Long.MAX_VALUE);
        }
        if (Names.lower(unit).endsWith("s")) {
            isTime = true;
            return written.asPicos();
        }
        return (long) Math.ceil(written.as(Quantity.CAPACITY, 0, 0x1p53));
    }

    private Term pair(Arithmetic operation, Term left, Term right) {
        Term pair = Term.of(operation, left, right);
        if (pair.size() > MAX_SIZE) {
            throw text.error("with its arguments written out, it is past the limit of " + MAX_SIZE + " terms");
        }
        return pair;
    }

    private Optional<Arithmetic> take(List<Arithmetic> choices) {
        return choices.stream().filter(choice -> take(choice.symbol)).findFirst();
    }

    private boolean take(String token) {
        return token.equals(tokens.peek()) && tokens.remove(token);
    }

    private InputException expected(String what) {
        if (tokens.isEmpty()) {
            return text.error("expected " + what + " at the end");
        }
        String remedy = LOGIC.contains(tokens.element())
                ? "; write (a) * (b) for 'and', (a) + (b) for 'or', and (a) == 0 for 'not'"
                : "";
        return text.error("expected " + what + ", not " + Names.quote(tokens.element()) + remedy);
    }
}
