package aicsim.replay.skip;

import static java.util.Objects.requireNonNull;

import aicsim.core.Picos;
import aicsim.core.Simulator;
import aicsim.core.pipe.Blame;
import aicsim.core.pipe.Execution;
import aicsim.core.pipe.Observer;
import aicsim.core.pipe.PipeAccount;
import aicsim.core.pipe.Processor;
import aicsim.hardware.aicore.Launch;
import aicsim.hardware.aicore.PipeKind;
import aicsim.hardware.aicore.Rounds;
import aicsim.hardware.aicore.Unit;
import aicsim.hardware.chip.Chip;
import aicsim.hardware.memory.MemorySystem;
import aicsim.hardware.memory.Traffic;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * One execution of a kernel that has the chip to itself, with rounds left out. It runs at once, on a clock of its own from
 * which the gaps are cut, and on the run's L2. Afterwards its accounts and traffic are those of the whole kernel.
 */
public final class ThinnedRun {
    private final Simulator clock = new Simulator();
    private final TrafficCurve curve = new TrafficCurve();
    private final MemorySystem memory;
    private final BiFunction<MemorySystem, Rounds.Source, Launch> launcher;
    private final Gaps gaps;
    private final String name;
    private final Observer observer;
    private final Skipper skipper;
    private final Launch launch;
    private final Map<Unit, Integer> places = new HashMap<>();
    private @Nullable Execution execution;
    private @Nullable Rehearsal rehearsal;
    private long roundsSincePoint;
    private long end;
    private long simulated;
    private double checkError;

    /**
     * @param launcher sets the kernel up on a memory system, with these rounds; it may be called twice
     * @param instructions about how many the kernel has
     * @param start the run's time now
     */
    public ThinnedRun(
            String name,
            Chip chip,
            MemorySystem shared,
            BiFunction<MemorySystem, Rounds.Source, Launch> launcher,
            double instructions,
            long start,
            Observer observer) {
        this.name = name;
        this.memory = shared.on(clock);
        this.launcher = launcher;
        this.gaps = new Gaps(start);
        this.observer = observer;
        this.skipper = new Skipper(new View(), instructions, (double) MemorySystem.l2Capacity(chip), this::rehearsal);
        this.launch = launcher.apply(memory, skipper);
        launch.processors().forEach(processor -> places.put(Unit.of(processor), places.size()));
    }

    public boolean hasRounds() {
        return skipper.hasLoops();
    }

    /** Runs the kernel, whose first instruction comes so long after the start. */
    public void run(long launchPicos, Optional<Blame> blame) {
        execution = new Execution(
                clock,
                launch.processors(),
                launchPicos,
                gaps.onto(observer).and(new Spans()),
                ended -> end = clock.now());
        blame.ifPresent(execution::keepTrails);
        curve.add(gaps.inRun(launchPicos), channel -> 0);
        skipper.begin(launch.bytesToRead());
        execution.begin();
        clock.run();
        checkError = skipper.finish();
        long heldBack = gaps.count() == 0 ? 0 : showGap(end);
        addPoint(gaps.afterAll(end));
        launch.traffic().add(skipper.gapCosts.traffic().snapshot());
        places.forEach((unit, place) -> fillGaps(unit, place, launchPicos, heldBack));
    }

    public Launch launch() {
        return launch;
    }

    public Execution execution() {
        return requireNonNull(execution);
    }

    public TrafficCurve curve() {
        return curve;
    }

    public long picos() {
        return end + gaps.picos();
    }

    /** The run's time at an instant of the kernel's clock. */
    public long inRun(long time) {
        return gaps.inRun(time);
    }

    public long gapPicos() {
        return gaps.picos();
    }

    /** Without the one at the end, which only has time that was held back. */
    public int gaps() {
        return Math.max(0, gaps.count() - 1);
    }

    public long simulatedInstructions() {
        return simulated;
    }

    public long eventsFired() {
        return clock.eventsFired();
    }

    public double checkError() {
        return checkError;
    }

    /** Whether any check failed. */
    public boolean isUnsettled() {
        return skipper.isUnsettled();
    }

    private Rehearsal rehearsal() {
        if (rehearsal == null) {
            rehearsal = new Rehearsal(rounds -> launcher.apply(memory, rounds), skipper.crews(), observer);
        }
        return rehearsal;
    }

    /** A unit without rounds, such as one that waits to add up parts, spends the gaps as it spends the rest. */
    private void fillGaps(Unit unit, int place, long launchPicos, long heldBack) {
        UnitRounds loop = skipper.loopOf(unit);
        List<PipeAccount> projected = loop == null ? SkippedPipes.none() : loop.pipes.finish(loop.skipped);
        long before = gaps.picosBefore(launchPicos + execution().activePicos(place));
        long whileActive = before + heldBack == gaps.picos() ? gaps.picos() : before;
        for (PipeKind pipe : PipeKind.ALL) {
            execution().account(place, pipe.ordinal()).ifPresent(account -> {
                simulated += account.instructions();
                account.extend(projected.get(pipe.ordinal()), whileActive);
                account.addIdle(gaps.picos() - whileActive);
            });
        }
        execution().extend(place, whileActive);
    }

    private long runTime() {
        return gaps.afterAll(clock.now());
    }

    private void addPoint(long time) {
        Traffic projected = skipper.gapCosts.traffic();
        double shown = Math.min(1, (double) gaps.picos() / Math.max(1, Math.rint(skipper.gapCosts.picos())));
        curve.add(
                time, channel -> memory.carried(launch.traffic(), channel) + shown * (double) projected.bytes(channel));
    }

    /** Cuts the clock for all projected time that is due and has not been shown, and says how much that is. */
    private long showGap(long at) {
        long from = gaps.afterAll(at);
        long picos = Math.max(0, Math.min(Picos.HORIZON, Math.round(skipper.gapCosts.duePicos())) - gaps.picos());
        gaps.add(at, picos);
        observer.skipped(name, Unit.of(launch.processors().get(0)).stream(), from, from + picos);
        return picos;
    }

    /** A tile's life includes the rounds that were left out of it, and no other part of a gap. */
    private final class Spans implements Observer {
        @Override
        public void spanClosed(Processor processor, long start, long end) {
            UnitRounds loop = skipper.loopOf(Unit.of(processor));
            long leftOut = loop == null ? 0 : Math.round(loop.takeSkippedInGroup() * skipper.picosPerWork());
            observer.spanClosed(processor, gaps.inRun(start), gaps.inRun(start) + end - start + leftOut);
        }
    }

    private final class View implements UnitRounds.Surroundings {
        @Override
        public long now() {
            return clock.now();
        }

        @Override
        public Traffic traffic() {
            return launch.traffic();
        }

        @Override
        public List<PipeAccount> accounts(Unit unit) {
            List<PipeAccount> copies = SkippedPipes.none();
            for (int pipe = 0; pipe < copies.size(); pipe++) {
                execution().account(requireNonNull(places.get(unit)), pipe).ifPresent(copies.get(pipe)::add);
            }
            return copies;
        }

        @Override
        public void roundBegins(double work) {
            skipper.roundBegins(work);
            if (execution != null && ++roundsSincePoint >= places.size()) {
                roundsSincePoint = 0;
                addPoint(runTime());
            }
        }

        @Override
        public void reachedGap() {
            if (skipper.reachedGap()) {
                addPoint(runTime());
                skipper.skip();
                showGap(clock.now());
                addPoint(runTime());
            }
        }

        @Override
        public void measured() {
            skipper.measured();
        }
    }
}
