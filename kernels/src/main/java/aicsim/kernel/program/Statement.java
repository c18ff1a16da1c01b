package aicsim.kernel.program;

import aicsim.core.pipe.Code;
import aicsim.core.pipe.Instruction;
import aicsim.core.pipe.Program;
import aicsim.hardware.aicore.CubeCore;
import aicsim.hardware.aicore.Rounds;
import aicsim.hardware.memory.Region;
import aicsim.hardware.memory.TensorView;
import aicsim.kernel.emit.Programs;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.ToLongFunction;

/** One entry of a user's list of instructions. */
sealed interface Statement {
    /** Its instructions on one unit. Once that program has ended it is ready to run again, as a loop needs. */
    Program bind(UnitState unit);

    /** An instruction that stays on chip, and runs so many times in all. */
    record Work(String name, double times, Function<UnitState, Instruction> maker) implements Statement {
        @Override
        public Program bind(UnitState unit) {
            Instruction made = maker.apply(unit);
            Instruction named = Instruction.work(made.pipe(), name, made.amount(), made.picos(), made.latency());
            unit.workPicos += times * (double) (made.picos() + made.latency());
            return Programs.once(out -> out.add(named));
        }
    }

    /** A load or a store of the tile that {@code number} gives, or else of the unit's next. */
    record Move(String name, boolean isStore, DeclaredTensors.Tiles tiles, Optional<ToLongFunction<long[]>> number)
            implements Statement {
        @Override
        public Program bind(UnitState unit) {
            unit.transfers = true;
            TensorView view = unit.tensors.get(tiles.tensor());
            BiFunction<String, Region, Instruction> transfer = transferOf(unit);
            ToLongFunction<long[]> tile = number.orElse(variables -> unit.nextTile(tiles.tensor(), isStore));
            return Programs.once(
                    out -> out.add(transfer.apply(name, tiles.region(view, tile.applyAsLong(unit.variables)))));
        }

        private BiFunction<String, Region, Instruction> transferOf(UnitState unit) {
            if (unit.engine instanceof CubeCore cube) {
                return isStore ? cube::store : cube::load;
            }
            return isStore ? unit.vector()::store : unit.vector()::load;
        }
    }

    /** A set or a wait. */
    record Sync(int flag, boolean isSet) implements Statement {
        @Override
        public Program bind(UnitState unit) {
            BoundedFlag[] ends = unit.flags.get(flag).toArray(BoundedFlag[]::new);
            return Programs.once(out -> {
                for (BoundedFlag end : ends) {
                    if (isSet) {
                        end.set(out);
                    } else {
                        end.await(out);
                    }
                }
            });
        }
    }

    /** A loop, inside no other, whose turns are the unit's {@link Rounds}. */
    record RoundLoop(Loop loop) implements Statement {
        @Override
        public Program bind(UnitState unit) {
            Rounds rounds = unit.engine.rounds(() -> (double) loop.count());
            Program turns = loop.bind(unit);
            long[] variables = unit.variables;
            int turn = loop.variable();
            return new Program() {
                private long begun = -1;

                @Override
                public boolean emit(Code out) {
                    while (variables[turn] != begun && rounds.skips(1)) {
                        pass(loop.body(), 1, unit);
                        if (!loop.nextIteration(variables)) {
                            return false;
                        }
                    }
                    begun = variables[turn];
                    return turns.emit(out);
                }
            };
        }

        /** Moves the unit on past the tiles that these statements would have taken. */
        private static void pass(List<Statement> statements, long times, UnitState unit) {
            for (Statement statement : statements) {
                if (statement instanceof Loop inner) {
                    pass(inner.body(), times * inner.count(), unit);
                } else if (statement instanceof Move move && move.number().isEmpty()) {
                    unit.passTiles(move.tiles().tensor(), move.isStore(), times);
                }
            }
        }
    }

    /** Runs its body, which is not empty, so many times, and counts them in a variable. */
    record Loop(long count, int variable, List<Statement> body) implements Statement {
        @Override
        public Program bind(UnitState unit) {
            if (count == 0) {
                return Programs.NONE;
            }
            Program[] statements =
                    body.stream().map(statement -> statement.bind(unit)).toArray(Program[]::new);
            return new Program() {
                private int current;

                @Override
                public boolean emit(Code out) {
                    boolean statementEnded = !statements[current].emit(out);
                    if (statementEnded) {
                        current++;
                    }
                    if (current < statements.length) {
                        return true;
                    }
                    current = 0;
                    return nextIteration(unit.variables);
                }
            };
        }

        /** Counts an iteration, and says whether another follows. After the last, the count starts again at 0. */
        private boolean nextIteration(long[] variables) {
            variables[variable]++;
            if (variables[variable] < count) {
                return true;
            }
            variables[variable] = 0;
            return false;
        }
    }
}
