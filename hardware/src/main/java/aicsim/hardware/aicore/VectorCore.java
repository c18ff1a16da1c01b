package aicsim.hardware.aicore;

import aicsim.core.Picos;
import aicsim.core.pipe.Instruction;
import aicsim.core.pipe.Program;
import aicsim.hardware.chip.Chip;
import aicsim.hardware.chip.Constant;
import aicsim.hardware.chip.Figure;
import aicsim.hardware.chip.VectorConstants;
import aicsim.hardware.memory.LinkRoute;
import aicsim.hardware.memory.Mover;
import aicsim.hardware.memory.Region;

/** The instructions of a vector core. Each may be emitted many times. */
public final class VectorCore extends Engine {
    private final Mover mte2;
    private final Mover mte3;

    VectorCore(Launch launch, Unit unit) {
        super(launch, unit);
        mte2 = mover(Mover.Kind.VECTOR, PipeKind.VECTOR_MTE2);
        mte3 = mover(Mover.Kind.VECTOR, PipeKind.MTE3);
    }

    /** The cost of launching a kernel that starts so many vector cores, and no cube core. */
    public static long launchPicos(Chip chip, int cores) {
        double furtherUs = (cores - 1) * chip.get(VectorConstants.BLOCK_US);
        return Engines.VECTOR.launchPicos(chip) + Picos.roundUp(furtherUs * Picos.PER_MICRO);
    }

    /** The scalar unit reads a kernel's arguments and lays out UB, which may take so many cycles more than usual. */
    public Program setUp(double furtherCycles) {
        double cycles = chip.get(VectorConstants.SETUP_CYCLES) + furtherCycles;
        return out -> {
            if (cycles > 0) {
                out.add(scalar("set up", cycles));
            }
            return false;
        };
    }

    /** MTE2: global memory to UB. */
    public Instruction load(String name, Region region) {
        return load(mte2, name, region);
    }

    /** Vector: one function call that takes so many cycles at the rates of {@link VectorOp}. */
    public Instruction compute(String name, long elements, double cycles) {
        return compute(name, elements, cycles, 1);
    }

    /** Vector: several calls, each of which needs the result of the one before, and which take so many cycles in all. */
    public Instruction compute(String name, long elements, double cycles, int calls) {
        double sustained = Math.ceil(cycles) / chip.get(Constant.VECTOR_EFFICIENCY);
        return work(PipeKind.VECTOR, name, elements, sustained + calls * chip.get(Constant.VECTOR_CYCLES));
    }

    /** MTE3: UB to global memory. */
    public Instruction store(String name, Region region) {
        return store(mte3, name, region);
    }

    /** MTE3: UB to another rank, at no more than this rate. */
    public Instruction send(long bytes, double bytesPerSecond, LinkRoute route) {
        Mover sender = mover(Mover.Kind.VECTOR, PipeKind.MTE3, bytesPerSecond, route);
        return Instruction.operation(sender.pipe(), "send", bytes, sender.send(bytes));
    }

    /** MTE3: UB to the cube core's L1. */
    public Instruction copyToL1(long bytes) {
        return copyOnChip(PipeKind.MTE3, "UB to L1", bytes, (double) bytes / chip.get(Figure.UB_BYTES_PER_CYCLE));
    }
}
