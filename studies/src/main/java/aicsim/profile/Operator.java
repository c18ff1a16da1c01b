package aicsim.profile;

import java.util.List;

/** Reads the operands of one family of CANN's operators as a kernel, or throws {@link Omitted}. */
interface Operator {
    /** There is at least one input and one output. */
    TaskKernel read(List<TaskOperand> inputs, List<TaskOperand> outputs, Cells cells);
}
