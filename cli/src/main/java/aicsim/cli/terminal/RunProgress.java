package aicsim.cli.terminal;

import aicsim.core.pipe.Instruction;
import aicsim.core.pipe.Observer;
import aicsim.core.pipe.Processor;
import aicsim.replay.Contended;
import aicsim.replay.Probes;
import aicsim.scenario.Fidelity;
import aicsim.scenario.KernelSpec;
import aicsim.scenario.Scenario;
import aicsim.scenario.StreamSpec;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A progress bar for a run that takes seconds; a short run does not pay for it. A detailed run's steps are so many
 * instructions. How many of those a sampled run will simulate is not known, so its steps are so many kernels.
 * A served model's are its requests.
 */
public final class RunProgress implements AutoCloseable {
    private static final int INSTRUCTIONS_PER_STEP = 100_000;
    private static final int KERNELS_PER_STEP = 5_000;
    private static final int LEAST_STEPS = 300;

    /** About half a minute. */
    private static final double LONG_RUN = 2e8;

    private final boolean isSampled;
    private final @Nullable Progress bar;

    public RunProgress(Terminal terminal, Scenario scenario, int seeds) {
        isSampled = scenario.fidelity() == Fidelity.SAMPLED;
        bar = scenario.serve().isPresent()
                ? terminal.progress(
                        "serving",
                        (long) seeds * scenario.serve().get().requests().count())
                : ofStreams(terminal, scenario, seeds, isSampled);
    }

    private static @Nullable Progress ofStreams(Terminal terminal, Scenario scenario, int seeds, boolean isSampled) {
        double work = 0;
        for (StreamSpec stream : scenario.streams()) {
            for (KernelSpec kernel : stream.kernels()) {
                work += (isSampled ? 1 : kernel.largest().instructionEstimate())
                        * stream.arrivals().count();
            }
        }
        work *= (double) (Contended.replays(scenario) * seeds);
        if (!isSampled && work > LONG_RUN) {
            terminal.warn(String.format(
                    Locale.ROOT,
                    "this will simulate up to %.1e instructions; --set fidelity=sampled simulates only a part",
                    work));
        }
        long steps = (long) (work / (isSampled ? KERNELS_PER_STEP : INSTRUCTIONS_PER_STEP));
        return steps < LEAST_STEPS ? null : terminal.progress("simulating", steps);
    }

    /** What watches the replays of one seed. */
    public Probes probes() {
        return bar == null ? Probes.NONE : Probes.NONE.with(new Counter(bar, isSampled));
    }

    @Override
    public void close() {
        if (bar != null) {
            bar.close();
        }
    }

    private static final class Counter implements Observer {
        private final Progress bar;
        private final boolean countsKernels;
        private int sinceStep;

        Counter(Progress bar, boolean countsKernels) {
            this.bar = bar;
            this.countsKernels = countsKernels;
        }

        @Override
        public void ran(Processor processor, Instruction instruction, long start, long end) {
            count(!countsKernels, INSTRUCTIONS_PER_STEP);
        }

        @Override
        public void executed(String name, List<Processor> processors, long start, long end) {
            count(countsKernels, KERNELS_PER_STEP);
        }

        @Override
        public void projected(String name, int group, long start, long end) {
            count(countsKernels, KERNELS_PER_STEP);
        }

        @Override
        public void answered() {
            bar.step();
        }

        private void count(boolean counts, int perStep) {
            if (counts && ++sinceStep == perStep) {
                sinceStep = 0;
                bar.step();
            }
        }
    }
}
