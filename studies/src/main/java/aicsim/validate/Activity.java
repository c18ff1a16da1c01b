package aicsim.validate;

import aicsim.core.Picos;
import aicsim.core.pipe.Instruction;
import aicsim.core.pipe.Observer;
import aicsim.core.pipe.Processor;
import aicsim.hardware.aicore.PipeKind;
import aicsim.hardware.aicore.Unit;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** What each pipe did in one kernel, counted from its instructions and so apart from the simulator's own accounts. */
final class Activity implements Observer {
    static final Set<PipeKind> LOADS = EnumSet.of(PipeKind.MTE2, PipeKind.VECTOR_MTE2);
    static final Set<PipeKind> STORES = EnumSet.of(PipeKind.FIXPIPE, PipeKind.MTE3);

    /** One pipe of one unit. Times are picoseconds. */
    private static final class Track {
        final int core;
        long first = Long.MAX_VALUE;
        long last;
        long busy;
        long bytes;

        Track(int core) {
            this.core = core;
        }
    }

    private final Long2ObjectLinkedOpenHashMap<List<Track>> units = new Long2ObjectLinkedOpenHashMap<>();
    private long overlaps;

    @Override
    public void ran(Processor processor, Instruction instruction, long start, long end) {
        Track track = tracksOf(processor).get(instruction.pipe());
        overlaps += start < track.last ? 1 : 0;
        track.first = Math.min(track.first, start);
        track.last = end;
        track.busy += end - start;
        track.bytes += instruction.kind() == Instruction.Kind.OPERATION ? instruction.amount() : 0;
    }

    /** How many instructions began while their pipe was busy with another. */
    long overlaps() {
        return overlaps;
    }

    /** Summed over the cores. */
    double busyUs(PipeKind pipe) {
        return Picos.toMicros(
                (double) tracks(Set.of(pipe)).mapToLong(track -> track.busy).sum());
    }

    double longestBusyUs(PipeKind pipe) {
        return Picos.toMicros((double)
                tracks(Set.of(pipe)).mapToLong(track -> track.busy).max().orElse(0));
    }

    /** When the last instruction of any of these pipes landed. */
    double endUs(Set<PipeKind> pipes) {
        return Picos.toMicros(
                (double) tracks(pipes).mapToLong(track -> track.last).max().orElse(0));
    }

    /** From the first start to the last end of these pipes, on any core. */
    double spanUs(Set<PipeKind> pipes) {
        long first = tracks(pipes).mapToLong(track -> track.first).min().orElse(0);
        return Math.max(0, endUs(pipes) - Picos.toMicros((double) first));
    }

    /** Moved to or from global memory by these pipes. */
    long bytes(Set<PipeKind> pipes) {
        return tracks(pipes).mapToLong(track -> track.bytes).sum();
    }

    /** The same, on the AI Core that moves most. */
    long mostBytes(Set<PipeKind> pipes) {
        Map<Integer, Long> byCore = new HashMap<>();
        tracks(pipes).forEach(track -> byCore.merge(track.core, track.bytes, Long::sum));
        return byCore.values().stream().reduce(0L, Math::max);
    }

    private List<Track> tracksOf(Processor processor) {
        List<Track> tracks = units.get(processor.id());
        if (tracks == null) {
            int core = Unit.of(processor).core();
            tracks = PipeKind.ALL.stream().map(pipe -> new Track(core)).toList();
            units.put(processor.id(), tracks);
        }
        return tracks;
    }

    private Stream<Track> tracks(Set<PipeKind> pipes) {
        return units.values().stream().flatMap(unit -> pipes.stream().map(pipe -> unit.get(pipe.ordinal())));
    }
}
