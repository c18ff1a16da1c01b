package aicsim.cli.report;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * As many of one core's instructions and waits as a page has room for. Early rounds of kernels are kept whole. In the
 * round where the room runs out, every kernel keeps an equally long beginning, so that each can still be seen at work.
 * Outside the {@link #gaps}, nothing is missing.
 */
final class Excerpt {
    /** One execution of a kernel. Its identity matters. */
    static final class Visit {
        private final long round;
        private final long origin;
        private long end;

        /** The origin is a time near its start, from which its beginning is measured. */
        Visit(long round, long origin) {
            this.round = round;
            this.origin = origin;
        }

        void endAt(long picos) {
            end = picos;
        }
    }

    /**
     * An instruction, or a wait for a flag. Times are picoseconds.
     *
     * @param state as in {@link PipeBins}
     */
    record Slice(Visit visit, int lane, int state, String name, long amount, long start, long end) {
        private long offset() {
            return start - visit.origin;
        }
    }

    /** A stretch in which slices were dropped. */
    record Gap(long from, long to) {}

    private static final Comparator<Slice> MOST_WANTED_FIRST =
            Comparator.comparingLong((Slice slice) -> slice.visit.round).thenComparingLong(Slice::offset);

    private final int room;
    private final List<Slice> kept = new ArrayList<>();

    /** For each visit of the last round, the start of the first slice that it lost. */
    private final Map<Visit, Long> cutAt = new HashMap<>();

    private long lastRound = Long.MAX_VALUE;
    private long offsetLimit;

    /** The start of the first slice of any later round. */
    private long horizon = Long.MAX_VALUE;

    Excerpt(int room) {
        this.room = room;
    }

    void add(Slice slice) {
        if (!isWanted(slice)) {
            drop(slice);
        } else {
            kept.add(slice);
            if (kept.size() > 2 * room) {
                trim();
            }
        }
    }

    /** In order of time, and apart. Every visit must have ended. */
    List<Gap> gaps(long runPicos) {
        trim();
        List<Gap> all = new ArrayList<>();
        cutAt.forEach((visit, from) -> all.add(new Gap(from, visit.end)));
        if (horizon < runPicos) {
            all.add(new Gap(horizon, runPicos));
        }
        all.sort(Comparator.comparingLong(Gap::from));
        List<Gap> merged = new ArrayList<>();
        for (Gap gap : all) {
            int last = merged.size() - 1;
            if (last >= 0 && gap.from <= merged.get(last).to) {
                merged.set(last, new Gap(merged.get(last).from, Math.max(merged.get(last).to, gap.to)));
            } else {
                merged.add(gap);
            }
        }
        return merged;
    }

    /** Those that reach outside the gaps, in order of time. */
    List<Slice> slices(long runPicos) {
        List<Gap> gaps = gaps(runPicos);
        return kept.stream()
                .filter(slice -> gaps.stream().noneMatch(gap -> gap.from <= slice.start && slice.end <= gap.to))
                .sorted(Comparator.comparingLong(Slice::start))
                .toList();
    }

    private boolean isWanted(Slice slice) {
        return slice.visit.round < lastRound || (slice.visit.round == lastRound && slice.offset() < offsetLimit);
    }

    private void drop(Slice slice) {
        if (slice.visit.round > lastRound) {
            horizon = Math.min(horizon, slice.start);
        } else if (slice.start < cutAt.getOrDefault(slice.visit, Long.MAX_VALUE)) {
            cutAt.put(slice.visit, slice.start);
        }
    }

    private void trim() {
        if (kept.size() <= room) {
            return;
        }
        kept.sort(MOST_WANTED_FIRST);
        if (kept.get(room).visit.round < lastRound) {
            cutAt.values().forEach(start -> horizon = Math.min(horizon, start));
            cutAt.clear();
        }
        lastRound = kept.get(room).visit.round;
        offsetLimit = kept.get(room).offset();
        kept.stream().filter(slice -> !isWanted(slice)).forEach(this::drop);
        kept.removeIf(slice -> !isWanted(slice));
    }
}
