package aicsim.kernel.program;

import aicsim.input.Fields;
import aicsim.input.Value;
import aicsim.kernel.Knob;
import aicsim.kernel.program.formula.Scope;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A program's named numbers, and the scopes that they make. */
final class Parameters {
    private static final String CORES = "cores";

    /** For what is the same on all cores, such as the size of a tensor. */
    final Scope constants;

    /** For instructions. */
    final Scope scope;

    private final Optional<Fields> written;
    private final Map<String, Long> values = new LinkedHashMap<>();
    private final List<Knob> knobs;

    Parameters(Fields kernel, int cores) {
        written = kernel.get(ProgramOp.PARAMS);
        Scope fixed = Scope.EMPTY.withConstant(CORES, cores);
        Scope all = Scope.EMPTY
                .withVariable("core", Statement.CORE)
                .with(fixed, CORES)
                .withVariable("half", Statement.HALF);
        for (Value parameter : written.map(Fields::values).orElse(List.of())) {
            String name = Identifiers.newVariable(parameter.key(), parameter, all);
            long value = fixed.number(parameter);
            values.put(name, value);
            fixed = fixed.withConstant(name, value);
            all = all.with(fixed, name);
        }
        constants = fixed;
        scope = all;
        knobs = kernel.get(ProgramOp.TUNE).map(Fields::values).orElse(List.of()).stream()
                .map(this::knob)
                .toList();
    }

    /** Only the author knows which parameters leave the result the same, so a search turns no others. */
    private Knob knob(Value choices) {
        String params = ProgramOp.PARAMS.name();
        long present =
                Identifiers.find(values, Value.text(choices.place(), ProgramOp.TUNE.name(), choices.key()), params);
        return new Knob(
                params + "." + choices.key(),
                Long.toString(present),
                choices.asList().stream()
                        .map(choice -> Long.toString(constants.number(choice)))
                        .toList());
    }

    List<Knob> knobs() {
        return knobs;
    }

    /** To be called after the last instruction. */
    void setAsideUnused() {
        values.keySet().stream()
                .filter(name -> !scope.isUsed(name))
                .forEach(name -> written.ifPresent(all -> all.setAside(name, "as a parameter that no formula uses")));
    }
}
