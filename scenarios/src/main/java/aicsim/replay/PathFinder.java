package aicsim.replay;

import static java.util.Objects.requireNonNullElse;

import aicsim.core.Picos;
import aicsim.core.pipe.Trail;
import aicsim.hardware.aicore.Causes;
import aicsim.hardware.chip.Limit;
import aicsim.result.CriticalPath;
import aicsim.result.CriticalPath.Mark;
import aicsim.result.CriticalPath.Part;
import aicsim.scenario.Address;
import it.unimi.dsi.fastutil.ints.Int2LongMap;
import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Joins the critical paths of steps into that of a run. A step that begins at the instant at which another ended follows
 * it: for its turn, its cores, a tie or its stream's start. Any other has waited for a request.
 */
public final class PathFinder {
    private static final int LIMITS = Limit.ALL.size();
    private static final int NO_SITE = 0;

    /** Marks, after others. */
    private record Marks(List<Mark> own, @Nullable Marks before, int count) {}

    /** A trail whose causes are numbered by site and limit. */
    private record Chain(Trail trail, Marks marks) {}

    /** Something that does one thing at a time: a stream, or a lane of a served model. */
    private static final class Track {
        Chain latest;

        /** What its arrivals count from, unless they follow its answers. */
        @Nullable
        Chain origin;

        Track(Chain start) {
            latest = start;
        }
    }

    private final long marksFrom;
    private final List<Track> tracks;
    private final List<Optional<Address>> sites = new ArrayList<>(List.of(Optional.empty()));
    private final Map<Optional<Address>, Integer> siteNumbers = new HashMap<>(Map.of(Optional.empty(), NO_SITE));
    private final Int2LongOpenHashMap work = new Int2LongOpenHashMap();
    private Chain lastEnded = new Chain(new Trail(0, 0), new Marks(List.of(), null, 0));

    public PathFinder(int tracks, long marksFrom) {
        this.marksFrom = marksFrom;
        this.tracks = Stream.generate(() -> new Track(lastEnded)).limit(tracks).toList();
    }

    Causes causes() {
        return new Causes(marksFrom);
    }

    /** A track may run from now on. In an open loop, requests arrive whatever it does. */
    public void open(int track, boolean isOpenLoop) {
        tracks.get(track).latest = lastEnded;
        tracks.get(track).origin = isOpenLoop ? lastEnded : null;
    }

    public void begin(int number, long now) {
        Track track = tracks.get(number);
        if (track.latest.trail.end() == now) {
            return;
        }
        Chain cause = lastEnded.trail.end() == now ? lastEnded : requireNonNullElse(track.origin, track.latest);
        long since = cause.trail.end();
        track.latest = new Chain(
                cause.trail.then(Limit.ARRIVALS.ordinal(), now - since),
                with(cause.marks, Stream.of(Mark.onNoUnit(Limit.ARRIVALS, since, now))));
    }

    void end(Step step, StepOutcome outcome, long now) {
        long start = now - outcome.picos();
        long launched = start + outcome.launchPicos();
        StepPath path = outcome.path();
        Map<Limit, Long> picos = spread(path.picos(), now - launched);
        picos.merge(Limit.LAUNCH, outcome.launchPicos(), Long::sum);
        end(
                step.stream(),
                Optional.of(new Address(step.stream(), step.kernel())),
                picos,
                Stream.concat(Stream.of(Mark.onNoUnit(Limit.LAUNCH, start, launched)), path.marks().stream()));
    }

    /** What the track began is over, and its time went to these causes. */
    public void end(int track, Map<Limit, Long> picos) {
        end(track, Optional.empty(), picos, Stream.empty());
    }

    private void end(int number, Optional<Address> site, Map<Limit, Long> picos, Stream<Mark> marks) {
        Track track = tracks.get(number);
        int first = LIMITS * numberOf(site);
        Trail trail = track.latest.trail;
        for (Map.Entry<Limit, Long> part : picos.entrySet()) {
            int cause = first + part.getKey().ordinal();
            trail = trail.then(cause, part.getValue());
            work.addTo(cause, part.getValue());
        }
        track.latest = new Chain(trail, with(track.latest.marks, marks));
        lastEnded = track.latest;
    }

    /** Divides a time in proportion to the weights, exactly. With no weights, it is all the launch's. */
    public static Map<Limit, Long> spread(Map<Limit, ? extends Number> weights, long picos) {
        double whole =
                weights.values().stream().mapToDouble(Number::doubleValue).sum();
        Map<Limit, Long> parts = new EnumMap<>(Limit.class);
        double weight = 0;
        long given = 0;
        for (Map.Entry<Limit, ? extends Number> part : weights.entrySet()) {
            weight += part.getValue().doubleValue();
            long upTo = Math.min(picos, Math.round(weight / whole * (double) picos));
            parts.put(part.getKey(), upTo - given);
            given = upTo;
        }
        parts.merge(Limit.LAUNCH, picos - given, Long::sum);
        return parts;
    }

    /** To the end of what ended last. */
    public CriticalPath path() {
        Deque<Mark> marks = new ArrayDeque<>();
        for (Marks some = lastEnded.marks; some != null; some = some.before) {
            for (int i = some.own.size() - 1; i >= 0; i--) {
                marks.addFirst(some.own.get(i));
            }
        }
        return new CriticalPath(parts(lastEnded.trail.totals()), parts(work), List.copyOf(marks));
    }

    private List<Part> parts(Int2LongMap picos) {
        return picos.keySet()
                .intStream()
                .sorted()
                .filter(cause -> picos.get(cause) > 0)
                .mapToObj(cause ->
                        new Part(Limit.ALL.get(cause % LIMITS), sites.get(cause / LIMITS), Picos.toMicros((double)
                                picos.get(cause))))
                .toList();
    }

    private int numberOf(Optional<Address> site) {
        return siteNumbers.computeIfAbsent(site, unseen -> {
            sites.add(site);
            return sites.size() - 1;
        });
    }

    private Marks with(Marks before, Stream<Mark> more) {
        List<Mark> kept = more.filter(mark -> mark.end() > Math.max(mark.start(), marksFrom))
                .limit(Causes.MOST_MARKS - before.count)
                .toList();
        return kept.isEmpty() ? before : new Marks(kept, before, before.count + kept.size());
    }
}
