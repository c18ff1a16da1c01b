package aicsim.validate;

import aicsim.hardware.chip.Chip;
import aicsim.hardware.chip.Figure;
import aicsim.hardware.memory.TensorUse;
import aicsim.kernel.Description;
import aicsim.kernel.Kernel;
import aicsim.kernel.KernelKeys;
import aicsim.kernel.matmul.Matmul;
import aicsim.kernel.matmul.spec.MatmulShape;
import aicsim.kernel.matmul.spec.Side;
import aicsim.op.Ops;
import aicsim.scenario.KernelSpec;
import aicsim.scenario.Scenario;
import aicsim.scenario.StreamSpec;
import java.util.List;

/** The baseline that any model has to beat: Cube's work at its peak or each operand once over HBM, whichever is longer. */
final class Roofline {
    private static final double MICROS_PER_SECOND = 1e6;

    private Roofline() {}

    /** Of the kernels in turn, as if streams too took turns. */
    static double micros(Scenario scenario) {
        double micros = 0;
        for (StreamSpec stream : scenario.streams()) {
            for (KernelSpec kernel : stream.kernels()) {
                micros += stream.arrivals().count() * micros(kernel.largest(), scenario.chip());
            }
        }
        return micros;
    }

    private static double micros(Kernel kernel, Chip chip) {
        Description work = kernel.description();
        int cores = kernel instanceof Matmul matmul ? matmul.target().cores() : chip.cores();
        double cubeSeconds = work.cubeFlops() == 0 ? 0 : work.cubeFlops() / (work.peakFlops() * cores / chip.cores());
        return Math.max(cubeSeconds, bytes(kernel) / chip.get(Figure.BW_HBM)) * MICROS_PER_SECOND;
    }

    /** A matmul's operands include the weights of idle experts, so its shape is asked instead. */
    private static double bytes(Kernel kernel) {
        if (kernel instanceof Matmul matmul) {
            MatmulShape shape = matmul.shape();
            return shape.bytesRead(Side.A) + shape.bytesRead(Side.B) + shape.outBytes();
        }
        List<TensorUse> operands = kernel.operands();
        // Operands that no tensor_ key can name are workspace, and are left out. A program has only such operands,
        // so there they all count.
        List<TensorUse> nameable = operands.stream()
                .filter(use -> Ops.allKeys().contains(KernelKeys.tensorKey(use.role())))
                .toList();
        return (double) (nameable.isEmpty() ? operands : nameable)
                .stream().mapToLong(use -> use.layout().bytes()).sum();
    }
}
