package aicsim.kernel.program;

import static java.util.Objects.requireNonNull;

import aicsim.hardware.aicore.PipeKind;
import aicsim.hardware.chip.Chip;
import aicsim.kernel.program.Statement.Command;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;

/**
 * Runs one AI Core's program without time, to find the order that pipes, flags and barriers impose. Each pipe has a vector
 * clock: how many commands of every pipe are sure to have ended before its next. A set carries the clock to its wait.
 *
 * <p>A program that gets stuck ends the run without a word. It is stuck in the simulation too, which says where.
 */
final class HappensBefore {
    /** More sets than a {@link BoundedFlag} lets run ahead. */
    private static final int MOST_SETS = 4096;

    /** More than any chip's queue holds, so that whatever runs in the simulation runs here. */
    private static final int MOST_QUEUED = 4096;

    private static final int ISSUED_AT_ONCE = 64;

    /** An entry of a pipe's queue. */
    private interface Entry {
        /** Carries it out, or says that it has to wait. */
        boolean passes(Lane lane);
    }

    /** One pipe of one unit. */
    private static final class Lane {
        final int number;
        final Queue<Entry> queue = new ArrayDeque<>();
        long[] clock = new long[0];

        Lane(int number) {
            this.number = number;
        }

        void add(Entry entry) {
            if (!queue.isEmpty() || !entry.passes(this)) {
                queue.add(entry);
            }
        }

        boolean advance() {
            int before = queue.size();
            while (!queue.isEmpty() && queue.element().passes(this)) {
                queue.remove();
            }
            return queue.size() < before;
        }

        void learn(long[] other) {
            for (int lane = 0; lane < clock.length; lane++) {
                clock[lane] = Math.max(clock[lane], other[lane]);
            }
        }
    }

    /** A flag between two lanes: the n-th wait learns what the n-th set knew. Initial sets know nothing. */
    private static final class Channel {
        private final Queue<long[]> sets = new ArrayDeque<>();
        private int initial;

        final Entry set = lane -> sets.size() < MOST_SETS && sets.add(lane.clock.clone());

        private final Entry await = lane -> {
            long[] known = sets.poll();
            if (known != null) {
                lane.learn(known);
            }
            return known != null;
        };

        Channel(int initial) {
            this.initial = initial;
        }

        void await(Lane lane) {
            if (initial > 0) {
                initial--;
            } else {
                lane.add(await);
            }
        }
    }

    /** A cube core or a vector core. */
    private record Issuer(CoreKind side, int half, Cursor cursor, Map<PipeKind, Lane> lanes) {
        Lane lane(PipeKind pipe) {
            return requireNonNull(lanes.get(pipe));
        }
    }

    /** It passes only when {@link #meet} takes it from all lanes at once. */
    private static final Entry BARRIER = lane -> false;

    private final List<Flags.Spec> flags;
    private final SlotHistory history;
    private final List<Issuer> issuers = new ArrayList<>();
    private final List<Lane> lanes = new ArrayList<>();

    /** By flag, then by vector core. One that stays on the cube core uses the first. */
    private final Channel[][] channels;

    private final Channel l0cFull = new Channel(0);
    private final Channel l0cFree = new Channel(0);
    private boolean trailsFixpipe;
    private long steps;

    HappensBefore(Map<CoreKind, Listing> listings, List<Flags.Spec> flags, int core, SlotHistory history) {
        this.flags = flags;
        this.history = history;
        this.channels = flags.stream()
                .map(flag -> new Channel[] {new Channel(flag.initial()), new Channel(flag.initial())})
                .toArray(Channel[][]::new);
        listings.forEach((side, listing) -> {
            for (int half = 0; half < side.unitsPerCore(); half++) {
                Map<PipeKind, Lane> own = new EnumMap<>(PipeKind.class);
                for (PipeKind pipe : listing.pipes()) {
                    Lane lane = new Lane(lanes.size());
                    lanes.add(lane);
                    own.put(pipe, lane);
                }
                issuers.add(new Issuer(side, half, new Cursor(listing.body(), core, half), own));
            }
        });
        lanes.forEach(lane -> lane.clock = new long[lanes.size()]);
    }

    /** Shows the history every use of a slot, each after all that happen before it. Returns the statements run. */
    long run(double mostSteps) {
        boolean moves = true;
        while (moves && (double) steps < mostSteps) {
            moves = meet();
            for (Issuer issuer : issuers) {
                moves |= issue(issuer);
                for (Lane lane : lanes) {
                    moves |= lane.advance();
                }
            }
        }
        return steps;
    }

    /** Issues a few statements, unless a queue is full. */
    private boolean issue(Issuer issuer) {
        for (Lane lane : issuer.lanes().values()) {
            if (lane.queue.size() > MOST_QUEUED) {
                return false;
            }
        }
        for (int issued = 0; issued < ISSUED_AT_ONCE; issued++) {
            Statement statement = issuer.cursor().next();
            if (statement == null) {
                return issued > 0;
            }
            steps++;
            if (statement instanceof Statement.Sync sync) {
                sync(issuer, sync);
            } else if (statement instanceof Command command) {
                command(issuer, command);
            } else if (statement instanceof Statement.Meeting) {
                issuer.lanes().values().forEach(lane -> lane.add(BARRIER));
            }
        }
        return true;
    }

    private void sync(Issuer issuer, Statement.Sync sync) {
        Flags.Spec flag = flags.get(sync.flag());
        Lane lane = issuer.lane(sync.isSet() ? flag.from() : flag.to());
        int ends = issuer.side() == CoreKind.CUBE && flag.isAcross() ? Chip.VECTOR_CORES_PER_CORE : 1;
        for (int half = issuer.half(); half < issuer.half() + ends; half++) {
            Channel channel = channels[sync.flag()][half];
            if (sync.isSet()) {
                lane.add(channel.set);
            } else {
                channel.await(lane);
            }
        }
    }

    /** A unit flag orders the uses of L0C as a pair of flags would. */
    private void command(Issuer issuer, Command command) {
        Lane lane = issuer.lane(command.pipe());
        long[] values = issuer.cursor().values;
        boolean isMarked = command.hasUnitFlag(values);
        boolean isMmad = command.work() instanceof OnChipWork.Mmad;
        if (isMmad ? trailsFixpipe : isMarked) {
            (isMmad ? l0cFree : l0cFull).await(lane);
        }
        if (!command.accesses().isEmpty()) {
            long[] slots = new long[command.accesses().size()];
            Arrays.setAll(slots, access -> command.accesses().get(access).slot().at(values));
            lane.add(at -> {
                at.clock[at.number]++;
                history.add(command, issuer.half(), slots, at.number, at.clock);
                return true;
            });
        }
        if (isMarked) {
            lane.add((isMmad ? l0cFull : l0cFree).set);
        }
        trailsFixpipe = isMmad ? isMarked : trailsFixpipe;
    }

    @SuppressWarnings("ReferenceEquality")
    private boolean meet() {
        for (Lane lane : lanes) {
            if (lane.queue.peek() != BARRIER) {
                return false;
            }
        }
        for (Lane lane : lanes) {
            lane.queue.remove();
            lanes.forEach(other -> lane.learn(other.clock));
        }
        return !lanes.isEmpty();
    }
}
