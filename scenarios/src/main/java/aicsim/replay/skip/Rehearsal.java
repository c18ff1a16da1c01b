package aicsim.replay.skip;

import aicsim.core.pipe.Code;
import aicsim.core.pipe.Instruction;
import aicsim.core.pipe.Observer;
import aicsim.core.pipe.Processor;
import aicsim.hardware.aicore.Launch;
import aicsim.hardware.aicore.Rounds;
import aicsim.hardware.aicore.Unit;
import aicsim.hardware.memory.Channel;
import aicsim.hardware.memory.Traffic;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * A second copy of a kernel's programs, which takes the transfers of a gap through L2 in no time. L2 then holds what it
 * would have held, and the gap's bytes are counted, not projected. SMARTS calls this functional warming.
 */
final class Rehearsal {
    private static final int LONGEST_STRIDE = 16;

    private record Player(RehearsedRounds loop, Code code) {}

    private final Map<Unit, List<RehearsedRounds>> loops = new LinkedHashMap<>();
    private final List<Player> players = new ArrayList<>();
    private final Traffic traffic;
    private final Observer observer;
    private long unreported;

    Rehearsal(Function<Rounds.Source, Launch> launcher, int cores, Observer observer) {
        this.observer = observer;
        Launch launch = launcher.apply((unit, team, work) -> {
            RehearsedRounds loop = new RehearsedRounds(team, Math.min(LONGEST_STRIDE, cores));
            loops.computeIfAbsent(unit, unseen -> new ArrayList<>()).add(loop);
            return loop;
        });
        traffic = launch.traffic();
        for (Processor processor : launch.processors()) {
            List<RehearsedRounds> own = loops.get(Unit.of(processor));
            if (own != null) {
                players.add(new Player(own.get(0), new Code(processor.program())));
            }
        }
    }

    /** Plays the gap that each unit's crew has planned. The units take turns, and wait for each other so many times. */
    Traffic.Snapshot play(Function<Unit, Crew> crews, long meetings) {
        loops.forEach(
                (unit, own) -> own.forEach(loop -> loop.aimAt(crews.apply(unit).gapFrom, crews.apply(unit).gapTo)));
        Traffic.Snapshot before = traffic.snapshot();
        for (long meeting = 1; meeting <= meetings; meeting++) {
            double share = (double) meeting / (double) meetings;
            for (boolean anyPlays = true; anyPlays; ) {
                anyPlays = false;
                for (Player player : players) {
                    anyPlays |= !player.loop.isPast(share) && playsOn(player);
                }
            }
            observer.rehearsed(unreported);
            unreported = 0;
        }
        return traffic.since(before);
    }

    /** Plays a few instructions; false at the end of the program. */
    private boolean playsOn(Player player) {
        int times = player.loop.standsFor();
        Code code = player.code;
        if (!code.refill()) {
            return false;
        }
        long before = hbmBytes();
        for (int i = 0; times > 0 && i < code.size(); i++) {
            if (code.get(i).kind() == Instruction.Kind.OPERATION) {
                code.get(i).operation().rehearse(times);
                unreported++;
            }
        }
        if (hbmBytes() > before) {
            player.loop.missed();
        }
        return true;
    }

    private long hbmBytes() {
        return traffic.bytes(Channel.HBM_READ) + traffic.bytes(Channel.HBM_WRITE);
    }
}
