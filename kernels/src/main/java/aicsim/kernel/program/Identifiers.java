package aicsim.kernel.program;

import aicsim.input.Names;
import aicsim.input.Place;
import aicsim.input.Value;
import aicsim.kernel.program.formula.Scope;
import java.util.Map;

/** The names that a program declares, and the lines on which it uses them. */
final class Identifiers {
    private static final int MOST_VARIABLES = 256;

    private Identifiers() {}

    /** The name that a tensor, a flag or a loop is given. */
    static String name(String name, Value where) {
        if (!Scope.NAME.matcher(name).matches()) {
            throw where.error(
                    Names.quote(name) + " is no name: one has up to 64 letters, digits or _, and no digit first");
        }
        return name;
    }

    /** The name of a parameter, a counter or an argument, which may hide no other. */
    static String newVariable(String name, Value where, Scope scope) {
        if (scope.names().contains(name(name, where))) {
            throw where.error(Names.quote(name) + " is a variable already");
        }
        if (scope.names().size() == MOST_VARIABLES) {
            throw where.error("past the limit of " + MOST_VARIABLES + " variables");
        }
        return name;
    }

    /** What has been declared under this name. */
    static <T> T find(Map<String, T> declared, Value name, String list) {
        T found = declared.get(name.asText());
        if (found == null) {
            throw name.error(Names.quote(name.asText()) + " is not under '" + list + "'"
                    + (declared.isEmpty() ? "" : "; " + Names.hint(name.asText(), declared.keySet())));
        }
        return found;
    }

    /** Short enough for an instruction's name, which traces and deadlocks show. */
    static String line(Place place) {
        return place.line() > 0 ? "line " + place.line() : place.source();
    }
}
