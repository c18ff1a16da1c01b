package aicsim.replay.skip;

import aicsim.core.pipe.Code;
import aicsim.core.pipe.Instruction;
import aicsim.core.pipe.Processor;
import aicsim.hardware.aicore.Launch;
import aicsim.hardware.aicore.Rounds;
import aicsim.hardware.aicore.Unit;
import aicsim.hardware.memory.Traffic;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleSupplier;
import java.util.function.Function;

/**
 * A second copy of a kernel's programs, which takes the transfers of a gap through L2 in no time. L2 then holds what it
 * would have held, and the gap's bytes are counted, not projected. SMARTS calls this functional warming.
 */
final class Rehearsal {
    /** Where a loop has got to. It leaves out what is simulated: all before the gap, and awaited rounds in it. */
    private static final class Cursor implements Rounds {
        double roundStart = -1;
        double roundEnd;
        double from;
        double to;
        private double wholeGroupEnd;

        @Override
        public boolean skips(double work) {
            boolean isEarlier = roundEnd + work <= from;
            roundStart = isEarlier ? roundStart : roundEnd;
            roundEnd += work;
            return isEarlier;
        }

        @Override
        public boolean skipsAwaited(double work) {
            if (roundEnd < wholeGroupEnd) {
                return skips(work);
            }
            to += roundEnd >= from && roundEnd < to ? work : 0;
            roundEnd += work;
            return true;
        }

        @Override
        public boolean skipsGroup(double work) {
            if (roundEnd >= from && roundEnd + work <= to) {
                wholeGroupEnd = roundEnd + work;
            }
            return roundEnd + work <= from && skips(work);
        }
    }

    private record Player(Unit unit, Cursor cursor, Code code) {
        /** Plays a few instructions; false if it is through this share of the gap. */
        boolean playsWithin(double share) {
            boolean counts = cursor.roundStart >= cursor.from;
            if (cursor.roundStart >= cursor.from + share * (cursor.to - cursor.from) || !code.refill()) {
                return false;
            }
            for (int i = 0; counts && i < code.size(); i++) {
                if (code.get(i).kind() == Instruction.Kind.OPERATION) {
                    code.get(i).operation().rehearse();
                }
            }
            return true;
        }
    }

    private final Map<Unit, Cursor> cursors = new HashMap<>();
    private final List<Player> players = new ArrayList<>();
    private final Traffic traffic;

    Rehearsal(Function<Rounds.Source, Launch> launcher) {
        Launch launch = launcher.apply(this::rounds);
        traffic = launch.traffic();
        for (Processor processor : launch.processors()) {
            Cursor cursor = cursors.get(Unit.of(processor));
            if (cursor != null) {
                players.add(new Player(Unit.of(processor), cursor, new Code(processor.program())));
            }
        }
    }

    private Rounds rounds(Unit unit, int team, DoubleSupplier work) {
        Cursor cursor = new Cursor();
        return cursors.putIfAbsent(unit, cursor) == null ? cursor : Rounds.ALL;
    }

    /** Plays the gap that each unit's crew has planned. The units take turns, and wait for each other so many times, to keep abreast. */
    Traffic.Snapshot play(Function<Unit, Crew> crews, long turns) {
        for (Player player : players) {
            player.cursor.from = crews.apply(player.unit).gapFrom;
            player.cursor.to = crews.apply(player.unit).gapTo;
        }
        Traffic.Snapshot before = traffic.snapshot();
        for (long turn = 1; turn <= turns; turn++) {
            double share = (double) turn / (double) turns;
            for (boolean anyPlays = true; anyPlays; ) {
                anyPlays = false;
                for (Player player : players) {
                    anyPlays |= player.playsWithin(share);
                }
            }
        }
        return traffic.since(before);
    }
}
