package aicsim.replay;

import aicsim.analytic.AnalyticModel;
import aicsim.analytic.Estimate;
import aicsim.core.Picos;
import aicsim.core.pipe.PipeAccount;
import aicsim.hardware.aicore.PipeKind;
import aicsim.hardware.aicore.Unit;
import aicsim.hardware.memory.Limit;
import aicsim.hardware.memory.Traffic;
import aicsim.input.Names;
import aicsim.result.Bottleneck;
import aicsim.result.KernelResult;
import aicsim.result.PipeTimes;
import aicsim.result.UnitTimes;
import aicsim.scenario.KernelSpec;
import java.util.ArrayList;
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
    }

    /** Picoseconds of one unit. */
    private static final class UnitSums {
        long active;
        final long[] busy = new long[PIPES];
    }

    private final KernelSpec spec;
    private final Traffic traffic = new Traffic(PIPES);
    private final List<PipeSums> pipes =
            Stream.generate(PipeSums::new).limit(PIPES).toList();
    private final Map<Unit, UnitSums> units = new LinkedHashMap<>();
    private Optional<Estimate> analytic;
    private long executions;
    private long time;
    private long launchTime;
    private long coreWait;
    private double cubeFlops;
    private double macs;

    KernelTally(KernelSpec spec) {
        this.spec = spec;
        this.analytic = AnalyticModel.estimate(spec.largest());
    }

    void add(KernelRun run) {
        executions++;
        time += run.time();
        launchTime += run.launchTime();
        coreWait += run.coreWait();
        cubeFlops += run.plan().cubeFlops();
        traffic.add(run.launch().traffic());
        if (spec.isDrawn()) {
            analytic = analytic.flatMap(mean -> run.plan().analytic().map(next -> mean.meanWith(next, executions)));
        }
        List<Unit> used = run.launch().processors().stream().map(Unit::of).toList();
        List<UnitSums> sums = new ArrayList<>();
        for (int i = 0; i < used.size(); i++) {
            sums.add(units.computeIfAbsent(used.get(i), unseen -> new UnitSums()));
            sums.get(i).active += run.execution().activePicos(i);
        }
        PipeKind.ALL.forEach(pipe -> addPipe(run, pipe, used, sums));
    }

    private void addPipe(KernelRun run, PipeKind kind, List<Unit> used, List<UnitSums> unitSums) {
        int pipe = kind.ordinal();
        PipeAccount total = new PipeAccount(PIPES);
        int owners = 0;
        for (int i = 0; i < used.size(); i++) {
            if (used.get(i).has(kind)) {
                owners++;
                Optional<PipeAccount> account = run.execution().account(i, pipe);
                total.addIdle(account.isPresent() ? run.launchTime() : run.time());
                if (account.isPresent()) {
                    total.add(account.get());
                    unitSums.get(i).busy[pipe] += account.get().busy();
                }
            }
        }
        PipeSums sums = pipes.get(pipe);
        if (owners == 0) {
            sums.idle += (double) run.time();
            return;
        }
        sums.busy += (double) total.busy() / owners;
        sums.idle += (double) total.idle() / owners;
        for (int cause = 0; cause < PIPES; cause++) {
            sums.wait[cause] += (double) total.waitingFor(cause) / owners;
        }
        macs += kind == PipeKind.CUBE ? (double) total.amount() : 0;
    }

    KernelResult result() {
        Map<PipeKind, PipeTimes> times = new EnumMap<>(PipeKind.class);
        PipeKind.ALL.forEach(pipe -> times.put(pipe, pipeTimes(pipes.get(pipe.ordinal()))));
        return new KernelResult(
                spec,
                executions,
                meanUs((double) time),
                meanUs((double) launchTime),
                meanUs((double) coreWait),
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
        return new UnitTimes(unit, meanUs((double) sums.active), busy);
    }

    private Bottleneck bottleneck() {
        PipeKind busiest = Collections.max(PipeKind.ALL, Comparator.comparingLong(this::longestBusy));
        PipeKind pipe =
                (double) longestBusy(PipeKind.CUBE) > TIE * (double) longestBusy(busiest) ? PipeKind.CUBE : busiest;
        long busy = longestBusy(pipe);
        return new Bottleneck(launchTime > busy ? Bottleneck.LAUNCH : limitOf(pipe), pipe, meanUs((double) busy));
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
