package aicsim.kernel.program.formula;

import static java.util.Objects.requireNonNull;

import aicsim.core.Picos;
import aicsim.input.Fields;
import aicsim.input.Key;
import aicsim.input.Names;
import aicsim.input.Value;
import aicsim.kernel.Extents;
import aicsim.kernel.KernelKeys;
import aicsim.kernel.program.formula.FormulaParser.Parsed;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What names mean at one point of a program, and so how a formula there is read. A wider scope is a new one. */
public final class Scope {
    public static final Pattern NAME = Pattern.compile("[\\p{L}_][\\p{L}\\d_]{0,63}");
    public static final Scope EMPTY = new Scope(Map.of());

    private static final Map<String, Long> TRUTHS =
            Map.of("false", 0L, "no", 0L, "off", 0L, "true", 1L, "yes", 1L, "on", 1L);

    /** An argument is read only once it is used, since that shows whether it is a formula or the name of something. */
    private static final class Meaning {
        @Nullable
        Parsed parsed;

        @Nullable
        Argument argument;

        boolean isUsed;
    }

    private record Argument(Value text, Scope caller) {}

    private final Map<String, Meaning> meanings;

    private Scope(Map<String, Meaning> meanings) {
        this.meanings = meanings;
    }

    public Scope withConstant(String name, long value) {
        return with(name, new Term.Constant(value));
    }

    public Scope withVariable(String name, int place) {
        return with(name, new Term.Variable(name, place));
    }

    /** The name stands for a text, which means what it does in the caller's scope. */
    public Scope withArgument(String name, Value text, Scope caller) {
        Meaning meaning = new Meaning();
        meaning.argument = new Argument(text, caller);
        return with(name, meaning);
    }

    /** The name means here what it does in another scope, and a use in either counts in both. */
    public Scope with(Scope other, String name) {
        return with(name, requireNonNull(other.meanings.get(name)));
    }

    private Scope with(String name, Term term) {
        Meaning meaning = new Meaning();
        meaning.parsed = new Parsed(term, false);
        return with(name, meaning);
    }

    private Scope with(String name, Meaning meaning) {
        Map<String, Meaning> wider = new LinkedHashMap<>(meanings);
        wider.put(name, meaning);
        return new Scope(wider);
    }

    public Set<String> names() {
        return meanings.keySet();
    }

    /** Whether anything has used the name so far, here or in a scope that was made from this one. */
    public boolean isUsed(String name) {
        Meaning meaning = meanings.get(name);
        return meaning != null && meaning.isUsed;
    }

    /** Whether the text is a number alone, perhaps with a unit. */
    public static boolean isPlain(Value text) {
        return FormulaParser.NUMERAL.matcher(text.asText()).matches();
    }

    /** Any whole number. */
    public Formula whole(Value text) {
        return whole(text, Long.MIN_VALUE, Long.MAX_VALUE);
    }

    public Formula whole(Value text, long min, long max) {
        if (isPlain(text)
                && !Character.isLetter(text.asText().charAt(text.asText().length() - 1))) {
            return Formula.of(text, text.asLong(min, max));
        }
        return read(text, false, min, max);
    }

    public Formula bytes(Value text) {
        return isPlain(text)
                ? Formula.of(text, KernelKeys.BYTES.read(text))
                : read(text, false, 1, Extents.MAX_ELEMENTS);
    }

    public Formula picos(Value text) {
        return isPlain(text) ? Formula.of(text, text.asPicos()) : read(text, true, 0, Picos.HORIZON);
    }

    private Formula read(Value text, boolean isTime, long min, long max) {
        Parsed parsed = FormulaParser.parse(text, this);
        if (parsed.isTime() != isTime) {
            throw text.error(isTime ? "a time needs a unit, as in 'rows * 50ns'" : "expected a number, not a time");
        }
        return new Formula(text, parsed.term(), min, max);
    }

    /** For a scope without variables, as are the next two. */
    public long number(Value text) {
        return whole(text).at(new long[0]);
    }

    /** The text, with a formula worked out. */
    public Value settled(Value text) {
        return isPlain(text) ? text : Value.text(text.place(), text.key(), Long.toString(number(text)));
    }

    /** The same for these keys of a mapping. */
    public Fields settled(Fields fields, Key<?>... keys) {
        Fields settled = fields;
        for (Key<?> key : keys) {
            settled = fields.written(key).map(this::settled).map(settled::with).orElse(settled);
        }
        return settled;
    }

    /** What was passed for this name, if it is an argument's; or else the name itself. */
    public Value passed(Value name) {
        Meaning meaning = name.isText() ? meanings.get(name.asText()) : null;
        if (meaning == null || meaning.argument == null) {
            return name;
        }
        meaning.isUsed = true;
        return meaning.argument.caller().passed(meaning.argument.text()).under(name.key());
    }

    Optional<Parsed> find(String name) {
        Meaning meaning = meanings.get(name);
        if (meaning == null) {
            return Optional.ofNullable(TRUTHS.get(Names.lower(name)))
                    .map(truth -> new Parsed(new Term.Constant(truth), false));
        }
        meaning.isUsed = true;
        if (meaning.parsed == null && meaning.argument != null) {
            meaning.parsed = FormulaParser.parse(meaning.argument.text(), meaning.argument.caller());
        }
        return Optional.ofNullable(meaning.parsed);
    }
}
