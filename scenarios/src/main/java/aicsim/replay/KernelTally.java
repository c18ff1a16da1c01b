package aicsim.replay;

import aicsim.analytic.AnalyticModel;
import aicsim.analytic.Estimate;
import aicsim.core.Picos;
import aicsim.hardware.aicore.PipeKind;
import aicsim.hardware.aicore.Unit;
import aicsim.hardware.chip.Chip;
import aicsim.hardware.memory.Limit;
import aicsim.hardware.memory.Traffic;
import aicsim.input.Names;
import aicsim.replay.StepOutcome.Accounts;
import aicsim.replay.StepOutcome.PipeUsage;
import aicsim.replay.StepOutcome.UnitUsage;
import aicsim.result.Bottleneck;
import aicsim.result.KernelResult;
import aicsim.result.PipeTimes;
import aicsim.result.TimeRange;
import aicsim.result.UnitTimes;
import aicsim.scenario.KernelSpec;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Sums the executions of one entry of a stream's kernels. Its size does not grow with their number. */
final class KernelTally {
    private static final int PIPES = PipeKind.ALL.size();

    /** Cube wins a tie this close: loads that keep pace with it count their latency as busy, yet hold nothing up. */
    private static final double TIE = 0.99;

    /** Picoseconds of one pipe: each execution adds its mean over the units that have the pipe. */
    private static final class PipeSums {
        double busy;
        double idle;
        final double[] wait = new double[PIPES];

        void add(PipeUsage usage, long stepPicos, double times) {
            if (usage.units() == 0) {
                idle += (double) stepPicos;
                return;
            }
            busy += times * (double) usage.busyPicos() / usage.units();
            idle += times * (double) usage.idlePicos() / usage.units();
            for (int cause = 0; cause < PIPES; cause++) {
                wait[cause] += times * (double) usage.waitPicos().get(cause) / usage.units();
            }
        }
    }

    /** Picoseconds of one unit. */
    private static final class UnitSums {
        long active;
        long stalled;
        final long[] busy = new long[PIPES];

        void add(UnitUsage usage, double times) {
            active += Math.round(times * (double) usage.activePicos());
            stalled += Math.round(times * (double) usage.stalledPicos());
            for (int pipe = 0; pipe < PIPES; pipe++) {
                busy[pipe] += Math.round(times * (double) usage.busyPicos().get(pipe));
            }
        }
    }

    private final KernelSpec spec;
    private final Chip chip;
    private final Traffic traffic = new Traffic(PIPES);
    private final List<PipeSums> pipes =
            Stream.generate(PipeSums::new).limit(PIPES).toList();
    private final Map<Unit, UnitSums> units = new LinkedHashMap<>();
    private final Loans loans = new Loans();
    private Optional<Estimate> analytic;
    private long executions;
    private long time;
    private long launchTime;
    private long coreWait;
    private long tieWait;
    private double cubeFlops;
    private double macs;

    KernelTally(KernelSpec spec, Chip chip) {
        this.chip = chip;
        this.spec = spec;
        this.analytic = AnalyticModel.estimate(spec.largest());
    }

    void add(Plan plan, long tiedPicos, StepOutcome outcome) {
        executions++;
        time += outcome.picos();
        launchTime += outcome.launchPicos();
        coreWait += outcome.coreWaitPicos();
        tieWait += tiedPicos;
        cubeFlops += plan.cubeFlops();
        macs += (double) outcome.macs();
        traffic.add(outcome.traffic());
        if (spec.isDrawn()) {
            analytic = analytic.flatMap(mean -> plan.analytic().map(next -> mean.meanWith(next, executions)));
        }
        if (outcome.simulated() == 0) {
            loans.add(outcome.accounts(), outcome.picos());
        } else {
            loans.settle(this::addAccounts);
            addAccounts(outcome.accounts(), outcome.picos());
        }
    }

    private void addAccounts(Accounts accounts, long picos) {
        double times = picos == accounts.picos() ? 1 : (double) picos / (double) Math.max(1, accounts.picos());
        for (UnitUsage usage : accounts.units()) {
            units.computeIfAbsent(usage.unit(), unseen -> new UnitSums()).add(usage, times);
        }
        for (int pipe = 0; pipe < PIPES; pipe++) {
            pipes.get(pipe).add(accounts.pipes().get(pipe), picos, times);
        }
    }

    KernelResult result() {
        loans.settle(this::addAccounts);
        Map<PipeKind, PipeTimes> times = new EnumMap<>(PipeKind.class);
        PipeKind.ALL.forEach(pipe -> times.put(pipe, pipeTimes(pipes.get(pipe.ordinal()))));
        return new KernelResult(
                spec,
                executions,
                meanUs((double) time),
                TimeRange.of(chip, spec.op(), meanUs((double) time)),
                meanUs((double) launchTime),
                meanUs((double) coreWait),
                meanUs((double) tieWait),
                cubeFlops / (double) executions,
                macs / (double) executions,
                bottleneck(),
                analytic,
                times,
                units.entrySet().stream()
                        .map(unit -> unitTimes(unit.getKey(), unit.getValue()))
                        .toList(),
                traffic);
    }

    private PipeTimes pipeTimes(PipeSums sums) {
        Map<PipeKind, Double> waits = new EnumMap<>(PipeKind.class);
        for (PipeKind cause : PipeKind.ALL) {
            if (sums.wait[cause.ordinal()] > 0) {
                waits.put(cause, meanUs(sums.wait[cause.ordinal()]));
            }
        }
        return new PipeTimes(meanUs(sums.busy), waits, meanUs(sums.idle));
    }

    private UnitTimes unitTimes(Unit unit, UnitSums sums) {
        Map<PipeKind, Double> busy = new EnumMap<>(PipeKind.class);
        PipeKind.ALL.stream()
                .filter(unit::has)
                .forEach(pipe -> busy.put(pipe, meanUs((double) sums.busy[pipe.ordinal()])));
        return new UnitTimes(unit, meanUs((double) sums.active), busy, meanUs((double) sums.stalled));
    }

    private Bottleneck bottleneck() {
        PipeKind busiest = Collections.max(PipeKind.ALL, Comparator.comparingLong(this::longestBusy));
        PipeKind pipe =
                (double) longestBusy(PipeKind.CUBE) > TIE * (double) longestBusy(busiest) ? PipeKind.CUBE : busiest;
        long busy = longestBusy(pipe);
        return new Bottleneck(
                launchTime > busy ? Bottleneck.LAUNCH : limitOf(pipe),
                pipe,
                meanUs((double) busy),
                spec.isDrawn() ? Map.of() : spec.largest().ownTimesUs(chip));
    }

    private long longestBusy(PipeKind pipe) {
        return units.values().stream()
                .mapToLong(unit -> unit.busy[pipe.ordinal()])
                .max()
                .orElse(0);
    }

    /** The shared link that held the pipe's transfers longest, unless the pipe's own rates and latencies took longer. */
    private String limitOf(PipeKind pipe) {
        long own = units.values().stream()
                .mapToLong(unit -> unit.busy[pipe.ordinal()])
                .sum();
        Limit longest = Limit.HBM;
        for (Limit limit : EnumSet.complementOf(EnumSet.of(Limit.ENGINE))) {
            long held = traffic.limitedPicos(pipe.ordinal(), limit);
            own -= held;
            longest = held > traffic.limitedPicos(pipe.ordinal(), longest) ? limit : longest;
        }
        return Names.of(traffic.limitedPicos(pipe.ordinal(), longest) > own ? longest : pipe);
    }

    private double meanUs(double totalPicos) {
        return Picos.toMicros(totalPicos / (double) executions);
    }
}
