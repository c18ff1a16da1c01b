package aicsim.kernel.matmul;

import aicsim.core.Picos;
import aicsim.hardware.aicore.Engines;
import aicsim.hardware.aicore.Launch;
import aicsim.hardware.chip.Chip;
import aicsim.hardware.chip.Constant;
import aicsim.hardware.memory.TensorUse;
import aicsim.kernel.Description;
import aicsim.kernel.Kernel;
import aicsim.kernel.Knob;
import aicsim.kernel.Operands;
import aicsim.kernel.Target;
import aicsim.kernel.matmul.spec.Footprint;
import aicsim.kernel.matmul.spec.MatmulShape;
import aicsim.kernel.matmul.spec.Tiling;
import aicsim.kernel.matmul.stream.DataPath;
import aicsim.kernel.matmul.work.Schedule;
import java.util.List;

/** A matmul with its tiling. */
public final class Matmul implements Kernel {
    private final Footprint footprint;
    private final String reason;
    private final Target target;
    private final Schedule schedule;
    private final DataPath path;

    Matmul(MatmulShape shape, Tiling tiling, String reason, Target target, Operands operands) {
        this.footprint = new Footprint(shape, tiling, target.chip());
        this.reason = reason;
        this.target = target;
        this.schedule = Schedule.of(shape, tiling, target.cores());
        this.path = new DataPath(footprint, schedule, operands);
    }

    public MatmulShape shape() {
        return footprint.shape();
    }

    public Tiling tiling() {
        return footprint.tiling();
    }

    public Target target() {
        return target;
    }

    /** What it takes of each on-chip buffer. */
    public Footprint footprint() {
        return footprint;
    }

    /** Which core computes what. */
    public Schedule schedule() {
        return schedule;
    }

    @Override
    public Description description() {
        return new Description(
                shape().toString(), shape().flops(), target.chip().cubeFlops(shape().type()), tiling().keys(), reason);
    }

    @Override
    public List<Knob> knobs() {
        return MatmulKnobs.of(this);
    }

    @Override
    public Engines engines() {
        return path.usesVectorCores() ? Engines.BOTH : Engines.CUBE;
    }

    @Override
    public long launchPicos(Chip chip) {
        double listMicros = shape().isGrouped() ? chip.get(Constant.GROUPED_LAUNCH_US) : 0;
        return engines().launchPicos(chip) + Picos.roundUp(listMicros * Picos.PER_MICRO);
    }

    @Override
    public int cores() {
        return schedule.cores();
    }

    @Override
    public List<TensorUse> operands() {
        return path.tensors();
    }

    @Override
    public double instructionEstimate() {
        return path.instructionEstimate();
    }

    @Override
    public void program(Launch launch) {
        path.program(launch);
    }
}
