package aicsim.llm;

import aicsim.input.Names;
import aicsim.input.Value;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** An entry of a list of modules: whole parts of a dotted name, with {@code *} for any text, or a regular expression. */
final class ModulePattern {
    /** What checkpoints put before {@code layers.}. */
    private static final List<String> ROOTS = List.of("model.", "model.language_model.", "language_model.model.");

    /** How many characters an expression may look at to match one name. */
    private static final int MAX_STEPS = 100_000;

    private final Predicate<String> test;

    private ModulePattern(Predicate<String> test) {
        this.test = test;
    }

    static ModulePattern read(Value written) {
        String text = written.asText();
        if (text.startsWith("re:")) {
            return expression(text.substring("re:".length()), written);
        }
        List<String> pieces = List.of(("." + text + (text.endsWith(".") ? "" : ".")).split("\\*", -1));
        return new ModulePattern(name -> hasInOrder("." + name + ".", pieces));
    }

    /** It has to match from the start of a name, as with Python's {@code re.match}. */
    static ModulePattern expression(String text, Value written) {
        try {
            Pattern pattern = Pattern.compile(text);
            return new ModulePattern(
                    name -> pattern.matcher(new Rationed(name, written)).lookingAt());
        } catch (PatternSyntaxException e) {
            throw written.error(Names.quote(text) + " is not a regular expression: " + e.getDescription());
        }
    }

    /** Whether it matches any of the names that a module may have. */
    boolean matches(List<String> module) {
        return module.stream().anyMatch(name -> ROOTS.stream().anyMatch(root -> test.test(root + name)));
    }

    private static boolean hasInOrder(String name, List<String> pieces) {
        int from = 0;
        for (String piece : pieces) {
            from = name.indexOf(piece, from);
            if (from < 0) {
                return false;
            }
            from += piece.length();
        }
        return true;
    }

    /** A name that stops an expression which backtracks without end. */
    private static final class Rationed implements CharSequence {
        private final String name;
        private final Value expression;
        private int steps;

        Rationed(String name, Value expression) {
            this.name = name;
            this.expression = expression;
        }

        @Override
        public char charAt(int index) {
            if (++steps > MAX_STEPS) {
                throw expression.error("the regular expression takes over " + MAX_STEPS + " steps to match " + name);
            }
            return name.charAt(index);
        }

        @Override
        public int length() {
            return name.length();
        }

        @Override
        public CharSequence subSequence(int start, int end) {
            return name.subSequence(start, end);
        }

        @Override
        public String toString() {
            return name;
        }
    }
}
