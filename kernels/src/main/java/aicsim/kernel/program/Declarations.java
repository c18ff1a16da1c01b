package aicsim.kernel.program;

import aicsim.input.Fields;
import aicsim.input.Value;
import aicsim.kernel.Target;

/** All that a program declares before its instructions, while those are read. */
final class Declarations {
    final Parameters parameters;
    final DeclaredTensors tensors;
    final Flags flags;
    final Buffers buffers;

    /** The lists of instructions that a call may name. */
    final Section<Value> lists;

    Declarations(Fields kernel, Target target) {
        parameters = new Parameters(kernel, target.cores());
        tensors = new DeclaredTensors(kernel, parameters.constants);
        flags = new Flags(kernel, parameters.constants);
        buffers = new Buffers(kernel, parameters.constants, target.chip());
        lists = new Section<>(kernel, ProgramOp.DEFINE, (number, list) -> list);
    }

    Tally newTally() {
        return new Tally(flags.section.all().size(), tensors.section.all().size());
    }

    /** To be called after the last instruction. */
    void setAsideUnused() {
        parameters.setAsideUnused();
        tensors.section.setAsideUnnamed("as a tensor that nothing loads or stores");
        flags.section.setAsideUnnamed("as a flag that nothing sets or waits for");
        buffers.section.setAsideUnnamed("but to take room, as a buffer that nothing reads or writes");
        lists.setAsideUnnamed("as a list that nothing calls");
    }
}
