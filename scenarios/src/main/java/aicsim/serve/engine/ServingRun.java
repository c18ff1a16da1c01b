package aicsim.serve.engine;

import static java.util.Objects.requireNonNull;

import aicsim.core.Event;
import aicsim.core.Phase;
import aicsim.core.Picos;
import aicsim.core.Simulator;
import aicsim.core.stats.Latencies;
import aicsim.replay.PathFinder;
import aicsim.result.ServeResult;
import aicsim.result.ServedRequest;
import aicsim.serve.Metric;
import aicsim.serve.Policy.Duty;
import aicsim.serve.ServeSpec;
import aicsim.serve.request.Request;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One run of a served model: requests arrive, the {@link Scheduler} makes steps of them, and a {@link Device} times those. */
final class ServingRun {
    /** Fewer requests say nothing of a steady state. */
    private static final int FEWEST_FOR_OVERLOAD = 20;

    /** Runs one step at a time. */
    private final class Track {
        final int number;
        final Event reachDevice;
        final Event leaveDevice;
        final Event end;
        boolean isOnDevice;

        @Nullable
        RunningStep step;

        Track(int number) {
            this.number = number;
            this.reachDevice = new Event(Phase.BEGIN, number, () -> reachDevice(this));
            this.leaveDevice = new Event(Phase.DELIVER, number, () -> leaveDevice(this));
            this.end = new Event(Phase.ADVANCE, number, () -> end(this));
        }

        RunningStep step() {
            return requireNonNull(step);
        }
    }

    private final ServeSpec spec;
    private final Device device;
    private final Simulator simulator = new Simulator();
    private final Scheduler scheduler;
    private final List<Track> tracks;
    private final Iterator<Request> arrivals;
    private final Event dispatch = new Event(Phase.DISPATCH, 0, this::dispatch);
    private final @Nullable ServedRequest[] served;
    private final Map<Metric, Latencies> latencies = new EnumMap<>(Metric.class);
    private final Latencies gaps = new Latencies();
    private final LoadCurve load = new LoadCurve();

    /** Requests that have arrived since the next step was scheduled. */
    private final List<Ticket> unseen = new ArrayList<>();

    /** Of a closed loop: those who have had their answer, and whose next request is on its way. */
    private int idleClients;

    private Runnable answered = () -> {};
    private Optional<PathFinder> path = Optional.empty();
    private long steps;
    private long lastTokenAt;
    private long lastArrivalAt;
    private long queueLastEmptyAt;

    ServingRun(ServeSpec spec, long seed, Device device) {
        this.spec = spec;
        this.device = device;
        this.scheduler = new Scheduler(spec.limits());
        this.tracks =
                IntStream.range(0, spec.lanes().size()).mapToObj(Track::new).toList();
        this.arrivals = spec.requests().open(seed);
        this.served = new ServedRequest[spec.requests().count()];
        Metric.OF_A_REQUEST.forEach(metric -> latencies.put(metric, new Latencies()));
        latencies.put(Metric.ITL, gaps);
    }

    /** The listener is told of each request that completes or is rejected, and the finder of each step. */
    ServingRun telling(Runnable listener, Optional<PathFinder> finder) {
        answered = listener;
        path = finder;
        boolean isOpenLoop = spec.requests().concurrency().isEmpty();
        finder.ifPresent(found -> tracks.forEach(track -> found.open(track.number, isOpenLoop)));
        return this;
    }

    ServeResult run() {
        idleClients = spec.requests().concurrency().orElse(0);
        if (idleClients > 0) {
            simulator.schedule(dispatch, 0);
        } else {
            awaitArrival();
        }
        simulator.run();
        boolean isOverloaded = spec.requests().perSecond().isPresent()
                && served.length >= FEWEST_FOR_OVERLOAD
                && queueLastEmptyAt < lastArrivalAt / 2;
        return new ServeResult(
                spec,
                Picos.toMicros((double) lastTokenAt),
                steps,
                isOverloaded,
                load.peakKvUse(),
                latencies,
                Arrays.stream(served).map(Objects::requireNonNull).toList(),
                load.bins());
    }

    private void awaitArrival() {
        if (arrivals.hasNext()) {
            Request request = arrivals.next();
            Runnable arrive = () -> {
                receive(request);
                awaitArrival();
                simulator.schedule(dispatch, simulator.now());
            };
            simulator.schedule(
                    new Event(Phase.ADVANCE, tracks.size(), arrive),
                    Math.round(request.arrivalSeconds() * Picos.PER_SECOND));
        }
    }

    /** Says whether the request can be served. */
    private boolean receive(Request request) {
        Ticket ticket = new Ticket(request, simulator.now());
        Optional<String> obstacle = spec.limits().obstacle(request.inputTokens(), request.outputTokens());
        lastArrivalAt = simulator.now();
        if (scheduler.waiting() == 0 && unseen.isEmpty()) {
            queueLastEmptyAt = lastArrivalAt;
        }
        if (obstacle.isPresent()) {
            served[request.number()] = ticket.account.close(ticket, obstacle);
            answered.run();
        } else {
            unseen.add(ticket);
        }
        return obstacle.isEmpty();
    }

    /** A client's next request comes a moment after all that its answer sets off. */
    private void dispatch() {
        startSteps();
        while (idleClients > 0 && arrivals.hasNext()) {
            idleClients -= receive(arrivals.next()) ? 1 : 0;
            startSteps();
        }
        double kvUse = (double) scheduler.blocksHeld() / spec.limits().blocks();
        load.set(simulator.now(), scheduler.running(), scheduler.waiting() + unseen.size(), kvUse);
    }

    private void startSteps() {
        for (Track track : tracks) {
            if (track.step != null) {
                continue;
            }
            Duty duty = spec.lanes().get(track.number).duty();
            List<Turn> turns = duty == Duty.DECODE ? scheduler.schedule(duty) : admitting(duty);
            if (!turns.isEmpty()) {
                steps++;
                path.ifPresent(finder -> finder.begin(track.number, simulator.now()));
                track.step = new RunningStep(turns, track.number, spec.host(), device, simulator.now());
                simulator.schedule(
                        track.reachDevice, simulator.now() + spec.host().picosBefore(track.step().batch));
            }
        }
    }

    /** A host that is ahead has scheduled this step without the latest arrivals, unless it had nothing else to run. */
    private List<Turn> admitting(Duty duty) {
        List<Turn> turns = spec.host().isAhead() ? scheduler.schedule(duty) : List.of();
        if (turns.isEmpty()) {
            see();
            turns = scheduler.schedule(duty);
        }
        queueLastEmptyAt = scheduler.waiting() == 0 && arrivals.hasNext() ? simulator.now() : queueLastEmptyAt;
        see();
        return turns;
    }

    private void see() {
        unseen.forEach(scheduler::add);
        unseen.clear();
    }

    private void reachDevice(Track track) {
        track.step().reachDevice(simulator.now());
        track.isOnDevice = true;
        shareDevice();
    }

    private void leaveDevice(Track track) {
        track.isOnDevice = false;
        simulator.schedule(track.end, track.step().leaveDevice(simulator.now()));
        shareDevice();
    }

    private void shareDevice() {
        boolean isShared = tracks.size() == 2 && tracks.get(0).isOnDevice && tracks.get(1).isOnDevice;
        List<Rivalry.Harm> harms = isShared
                ? device.harm(
                        tracks.stream().map(track -> track.step().batch).toList(),
                        tracks.stream().map(track -> track.step().alonePicos).toList())
                : List.of(Rivalry.Harm.NONE, Rivalry.Harm.NONE);
        for (Track track : tracks) {
            if (track.isOnDevice) {
                simulator.schedule(track.leaveDevice, track.step().suffer(harms.get(track.number), simulator.now()));
            }
        }
    }

    private void end(Track track) {
        RunningStep step = track.step();
        long now = simulator.now();
        path.ifPresent(finder -> finder.end(track.number, step.causes(now)));
        long[] ofDecodes = null;
        for (Turn turn : step.turns) {
            if (turn.isVoid()) {
                continue;
            }
            long[] spent = turn.isDecode() && ofDecodes != null ? ofDecodes : step.spentBy(turn, now);
            ofDecodes = turn.isDecode() ? spent : ofDecodes;
            turn.ticket().account.add(step.start, now, spent);
            if (scheduler.finish(turn)) {
                answer(turn.ticket());
            }
        }
        track.step = null;
        simulator.schedule(dispatch, now);
    }

    private void answer(Ticket ticket) {
        ticket.account.token(gaps);
        lastTokenAt = simulator.now();
        if (ticket.isDone()) {
            ServedRequest done = ticket.account.close(ticket, Optional.empty());
            served[done.number()] = done;
            answered.run();
            latencies.forEach((metric, histogram) -> {
                if (done.has(metric)) {
                    histogram.record(Math.round(done.picos(metric)));
                }
            });
            idleClients += spec.requests().concurrency().isPresent() ? 1 : 0;
        }
    }
}
