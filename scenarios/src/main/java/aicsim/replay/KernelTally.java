package aicsim.replay;

import aicsim.analytic.AnalyticModel;
import aicsim.analytic.Estimate;
import aicsim.core.Picos;
import aicsim.hardware.aicore.PipeKind;
import aicsim.hardware.aicore.Unit;
import aicsim.hardware.chip.Chip;
import aicsim.hardware.chip.Limit;
import aicsim.hardware.memory.Traffic;
import aicsim.replay.StepOutcome.Accounts;
import aicsim.replay.StepOutcome.PipeUsage;
import aicsim.replay.StepOutcome.UnitUsage;
import aicsim.result.BottleneckRules;
import aicsim.result.KernelResult;
import aicsim.result.PipeLoad;
import aicsim.result.PipeTimes;
import aicsim.result.TimeRange;
import aicsim.result.UnitTimes;
import aicsim.scenario.KernelSpec;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Sums the executions of one entry of a stream's kernels. Its size does not grow with their number. */
final class KernelTally {
    private static final int PIPES = PipeKind.ALL.size();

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
                new BottleneckRules(
                                meanUs((double) time),
                                meanUs((double) launchTime),
                                PipeKind.ALL.stream().map(this::load).toList(),
                                floorsUs(),
                                spec.largest().networkWaitsUs(chip))
                        .find(),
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

    /** The pipe on the unit where it is busy longest, whose time is taken to divide as that of all units does. */
    private PipeLoad load(PipeKind pipe) {
        LongSummaryStatistics busy = units.values().stream()
                .mapToLong(unit -> unit.busy[pipe.ordinal()])
                .summaryStatistics();
        Map<Limit, Double> partsUs = new EnumMap<>(Limit.class);
        if (busy.getSum() > 0) {
            double scale = (double) busy.getMax() / (double) busy.getSum();
            long rest = busy.getSum();
            for (Limit limit : Limit.OF_TRANSFERS) {
                long held = Math.min(rest, traffic.limitedPicos(pipe.ordinal(), limit));
                partsUs.put(limit, meanUs(scale * (double) held));
                rest -= held;
            }
            partsUs.put(pipe.limit(), meanUs(scale * (double) rest));
        }
        double awaited =
                pipes.stream().mapToDouble(other -> other.wait[pipe.ordinal()]).sum();
        return new PipeLoad(
                pipe,
                meanUs((double) Math.max(0, busy.getMax())),
                partsUs,
                awaited / Math.max(1, pipes.get(pipe.ordinal()).busy));
    }

    private Map<Limit, Double> floorsUs() {
        long loaders = units.values().stream()
                .filter(unit -> unit.busy[PipeKind.MTE2.ordinal()] + unit.busy[PipeKind.VECTOR_MTE2.ordinal()] > 0)
                .count();
        Map<Limit, Double> floors = traffic.leastPicos(chip, spec.largest().cores(), loaders);
        floors.replaceAll((limit, picos) -> meanUs(picos));
        return floors;
    }

    private double meanUs(double totalPicos) {
        return Picos.toMicros(totalPicos / (double) executions);
    }
}
