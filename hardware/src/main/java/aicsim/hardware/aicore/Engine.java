package aicsim.hardware.aicore;

import aicsim.core.Picos;
import aicsim.core.pipe.Flag;
import aicsim.core.pipe.Instruction;
import aicsim.core.pipe.Program;
import aicsim.hardware.chip.Chip;
import aicsim.hardware.chip.Constant;
import aicsim.hardware.memory.LinkRoute;
import aicsim.hardware.memory.Mover;
import aicsim.hardware.memory.Region;
import java.util.function.DoubleSupplier;

/** A unit as a kernel programs it. Subclasses make its instructions. */
public abstract sealed class Engine permits CubeCore, VectorCore, DmaEngine {
    final Chip chip;
    private final Launch launch;
    private final Unit unit;
    private final double picosPerCycle;
    private final long onChipLatency;

    Engine(Launch launch, Unit unit) {
        this.chip = launch.chip();
        this.launch = launch;
        this.unit = unit;
        this.picosPerCycle = chip.picosPerCycle();
        this.onChipLatency = chip.picos(Constant.ON_CHIP_LATENCY_CYCLES);
    }

    /** Gives the unit its program for this launch; once. */
    public final void run(Program program) {
        launch.add(unit, program);
    }

    /** For the unit's main loop, whose rounds have so much work in all. */
    public final Rounds rounds(DoubleSupplier work) {
        return launch.rounds.of(unit, unit.core(), work);
    }

    /** The same, in a kernel all of whose units wait for each other, and so must leave out the same rounds. */
    public final Rounds jointRounds(DoubleSupplier work) {
        return launch.rounds.of(unit, 0, work);
    }

    /** A flag between two of this unit's pipes. */
    public final Flag flag(String name, PipeKind from, PipeKind to) {
        return new Flag(name, from.ordinal(), to.ordinal(), chip.picos(Constant.FLAG_CYCLES));
    }

    /** Work of a stated length, on any of this unit's pipes. */
    public final Instruction work(PipeKind pipe, String name, long amount, double cycles) {
        return pipelined(pipe, name, amount, cycles, 0);
    }

    /** Work of this core's scalar unit, which holds up the issue of all that follows. */
    public final Instruction scalar(String name, double cycles) {
        PipeKind pipe = unit.kind() == Unit.Kind.CUBE ? PipeKind.SCALAR : PipeKind.VECTOR_SCALAR;
        return Instruction.scalar(pipe.ordinal(), name, Picos.roundUp(cycles * picosPerCycle));
    }

    /** Keeps one of this unit's pipes busy for a stated time. */
    public final Instruction hold(PipeKind pipe, String name, long picos) {
        return Instruction.work(pipe.ordinal(), name, 0, picos, 0);
    }

    final Instruction copyOnChip(PipeKind pipe, String name, long bytes, double cycles) {
        return pipelined(pipe, name, bytes, cycles, onChipLatency);
    }

    /** Work that holds its pipe for so many cycles, and whose result lands {@code latencyPicos} after that. */
    final Instruction pipelined(PipeKind pipe, String name, long amount, double cycles, long latencyPicos) {
        return Instruction.work(pipe.ordinal(), name, amount, Picos.roundUp(cycles * picosPerCycle), latencyPicos);
    }

    final Mover mover(Mover.Kind kind, PipeKind pipe) {
        return mover(kind, pipe, Double.POSITIVE_INFINITY, LinkRoute.NONE);
    }

    final Mover mover(Mover.Kind kind, PipeKind pipe, double maxBytesPerSecond, LinkRoute route) {
        return launch.mover(kind, unit.core(), pipe, maxBytesPerSecond, route);
    }

    static Instruction load(Mover mover, String name, Region region) {
        return Instruction.operation(mover.pipe(), name, region.bytes(), mover.load(region));
    }

    static Instruction store(Mover mover, String name, Region region) {
        return Instruction.operation(mover.pipe(), name, region.bytes(), mover.store(region));
    }
}
