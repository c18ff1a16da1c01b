package aicsim.kernel.program;

import aicsim.input.Fields;
import aicsim.input.Value;
import aicsim.kernel.Target;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** All that a program declares before its instructions, while those are read. */
final class Declarations {
    final Parameters parameters;
    final DeclaredTensors tensors;
    final Flags flags;
    final Buffers buffers;

    private final Optional<Fields> definitions;
    private final Map<String, Value> defined = new LinkedHashMap<>();
    private final Set<String> called = new HashSet<>();

    Declarations(Fields kernel, Target target) {
        parameters = new Parameters(kernel, target.cores());
        tensors = new DeclaredTensors(kernel, parameters.constants);
        flags = new Flags(kernel, parameters.constants);
        buffers = new Buffers(kernel, parameters.constants, target.chip());
        definitions = kernel.get(ProgramOp.DEFINE);
        definitions
                .map(Fields::values)
                .orElse(List.of())
                .forEach(list -> defined.put(Identifiers.name(list.key(), list), list));
    }

    Tally newTally() {
        return new Tally(flags.count(), tensors.count());
    }

    /** The list of instructions that a call names. */
    Value definition(Value name) {
        called.add(name.asText());
        return Identifiers.find(defined, name, ProgramOp.DEFINE.name());
    }

    /** To be called after the last instruction. */
    void setAsideUnused() {
        flags.setAsideUnused();
        buffers.setAsideUnused();
        parameters.setAsideUnused();
        definitions.ifPresent(all -> all.keys().stream()
                .filter(name -> !called.contains(name))
                .forEach(name -> all.setAside(name, "as a list that nothing calls")));
    }
}
