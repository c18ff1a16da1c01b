package aicsim.cli.terminal;

import aicsim.core.pipe.Instruction;
import aicsim.core.pipe.Observer;
import aicsim.core.pipe.Processor;
import aicsim.replay.Probes;
import aicsim.scenario.KernelSpec;
import aicsim.scenario.Scenario;
import aicsim.scenario.StreamSpec;
import aicsim.study.Contention;
import org.jspecify.annotations.Nullable;

/** A progress bar for a run that takes seconds, in steps of so many instructions. A short run does not pay for it. */
public final class RunProgress implements AutoCloseable {
    private static final int INSTRUCTIONS_PER_STEP = 100_000;
    private static final int LEAST_STEPS = 300;

    private final @Nullable Progress bar;

    public RunProgress(Terminal terminal, Scenario scenario, int seeds) {
        double instructions = 0;
        for (StreamSpec stream : scenario.streams()) {
            for (KernelSpec kernel : stream.kernels()) {
                instructions += kernel.largest().instructionEstimate()
                        * stream.arrivals().count();
            }
        }
        long steps = (long) (instructions * Contention.replays(scenario) * seeds / INSTRUCTIONS_PER_STEP);
        bar = steps < LEAST_STEPS ? null : terminal.progress("simulating", steps);
    }

    /** What watches the replays of one seed. */
    public Probes probes() {
        return bar == null ? Probes.NONE : Probes.NONE.with(new Counter(bar));
    }

    @Override
    public void close() {
        if (bar != null) {
            bar.close();
        }
    }

    private static final class Counter implements Observer {
        private final Progress bar;
        private int sinceStep;

        Counter(Progress bar) {
            this.bar = bar;
        }

        @Override
        public void ran(Processor processor, Instruction instruction, long start, long end) {
            if (++sinceStep == INSTRUCTIONS_PER_STEP) {
                sinceStep = 0;
                bar.step();
            }
        }
    }
}
