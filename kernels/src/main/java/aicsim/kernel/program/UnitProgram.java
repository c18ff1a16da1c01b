package aicsim.kernel.program;

import static aicsim.kernel.program.Statement.FIRST_COUNTER;

import aicsim.core.Picos;
import aicsim.core.pipe.Code;
import aicsim.core.pipe.Instruction;
import aicsim.core.pipe.Program;
import aicsim.hardware.aicore.CubeCore;
import aicsim.hardware.aicore.Engine;
import aicsim.hardware.aicore.PipeKind;
import aicsim.hardware.aicore.Rounds;
import aicsim.hardware.aicore.VectorCore;
import aicsim.hardware.memory.TensorView;
import aicsim.input.InputException;
import aicsim.input.Names;
import aicsim.input.Place;
import aicsim.kernel.program.Statement.Command;
import aicsim.kernel.program.Statement.Round;
import java.util.List;
import java.util.function.DoubleSupplier;
import org.jspecify.annotations.Nullable;

/** One unit during one launch. It turns statements into instructions, as the scalar unit asks for them. */
final class UnitProgram implements Program {
    /**
     * What the units of one side have in common.
     *
     * @param made by the command's number, the instruction of each on-chip one whose sizes are fixed, once it has run
     */
    record Side(
            Place place,
            CoreKind kind,
            Listing listing,
            int cores,
            List<TensorView> tensors,
            Barriers barriers,
            List<@Nullable Instruction> made) {}

    final Engine engine;
    final long[] values;
    private final Side side;
    private final Cursor cursor;

    /** By the flag's number. The cube core has two of a flag that it shares with the vector cores: one for each. */
    private final BoundedFlag[][] flags;

    private final Barriers.Party party;
    private final UnitFlag unitFlag;
    private final Rounds rounds;
    private final int position;
    private final long[] transfersMade;
    private boolean hasWork;
    private double workPicos;

    UnitProgram(Side side, Engine engine, int core, int half, BoundedFlag[][] flags) {
        this.side = side;
        this.engine = engine;
        this.flags = flags;
        this.cursor = new Cursor(side.listing().body(), core, half);
        this.values = cursor.values;
        this.party = side.barriers().join(engine, side.kind());
        this.unitFlag = new UnitFlag(engine);
        this.rounds = side.listing().round().map(round -> rounds(engine, round)).orElse(Rounds.ALL);
        this.position = core * side.kind().unitsPerCore() + half;
        this.transfersMade = new long[2 * side.tensors().size()];
    }

    private static Rounds rounds(Engine engine, Round round) {
        DoubleSupplier work = () -> (double) (round.to() - round.from());
        return round.turn().barriers > 0 ? engine.jointRounds(work) : engine.rounds(work);
    }

    /** On-chip work is timed ahead of the clock, where nothing else would stop it from overflowing a {@code long}. */
    static InputException pastHorizon(Place place, CoreKind side) {
        return place.error("the " + Names.of(side) + " core's work adds up to more than the limit of ten days");
    }

    /** One statement at a time, so that a round is asked for only when all before it has been issued. */
    @Override
    public boolean emit(Code out) {
        Statement statement = cursor.next();
        if (statement instanceof Round round) {
            skip(round);
            statement = cursor.next();
        }
        if (statement instanceof Statement.Sync sync) {
            for (BoundedFlag end : flags[sync.flag()]) {
                if (sync.isSet()) {
                    end.set(out);
                } else {
                    end.await(out);
                }
            }
        } else if (statement instanceof Command command) {
            issue(command, out);
        } else if (statement instanceof Statement.Meeting meeting) {
            party.meet(meeting.name(), out);
        } else if (statement == null && !hasWork) {
            // Flags alone would take no time, and leave nothing to divide by.
            PipeKind pipe = side.kind() == CoreKind.CUBE ? PipeKind.CUBE : PipeKind.VECTOR;
            out.add(engine.hold(pipe, "the end of the program", 1));
        }
        return statement != null;
    }

    private void issue(Command command, Code out) {
        Instruction instruction = instruction(command);
        hasWork = true;
        workPicos += (double) instruction.picos() + (double) instruction.latency();
        if (workPicos >= (double) Picos.HORIZON) {
            throw pastHorizon(side.place(), side.kind());
        }
        if (command.work() instanceof OnChipWork.Mmad) {
            unitFlag.multiply(out, instruction, command.hasUnitFlag(values));
        } else if (command.hasUnitFlag(values)) {
            unitFlag.drain(out, instruction);
        } else {
            out.add(instruction);
        }
    }

    private Instruction instruction(Command command) {
        Instruction instruction = side.made().get(command.number());
        if (instruction == null) {
            instruction = command.work().make(command.name(), this);
            if (command.isFixed()) {
                side.made().set(command.number(), instruction);
            }
        }
        return instruction;
    }

    /** Moves on past the turns that a sampled run leaves out, and past the tiles that they would have taken. */
    private void skip(Round round) {
        if (values[FIRST_COUNTER] < round.from() || values[FIRST_COUNTER] >= round.to()) {
            return;
        }
        while (rounds.skips(1) && values[FIRST_COUNTER] + 1 < round.to()) {
            values[FIRST_COUNTER]++;
            for (int i = 0; i < transfersMade.length; i++) {
                transfersMade[i] += (long) round.turn().tensors.get(i / 2).inTurn[i % 2];
            }
        }
    }

    CubeCore cube() {
        return (CubeCore) engine;
    }

    VectorCore vector() {
        return (VectorCore) engine;
    }

    TensorView view(int tensor) {
        return side.tensors().get(tensor);
    }

    /** The units take a tensor's tiles in turn, for their loads and again for their stores. */
    long nextTile(int tensor, boolean isStore) {
        return transfersMade[2 * tensor + (isStore ? 1 : 0)]++
                        * side.cores()
                        * side.kind().unitsPerCore()
                + position;
    }
}
