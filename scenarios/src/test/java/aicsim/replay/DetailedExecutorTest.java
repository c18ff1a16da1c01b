package aicsim.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import aicsim.Scenarios;
import aicsim.core.Simulator;
import aicsim.hardware.aicore.PipeKind;
import aicsim.hardware.aicore.Unit;
import aicsim.hardware.memory.Allowance;
import aicsim.hardware.memory.Channel;
import aicsim.hardware.memory.L2Legacy;
import aicsim.hardware.memory.Resource;
import aicsim.hardware.memory.Traffic;
import aicsim.replay.StepOutcome.PerPipe;
import aicsim.replay.StepOutcome.PipeUsage;
import aicsim.replay.StepOutcome.UnitUsage;
import aicsim.result.Measure;
import aicsim.scenario.CoreSet;
import aicsim.scenario.Scenario;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;

/** The real executor under workloads that only follow a script. */
class DetailedExecutorTest {
    private static final long NS = 1000;

    /** Of a 16 x 16 block of bf16. */
    private static final long BLOCK_BYTES = 512;

    /** Two loads, two copies, an MMAD and a store of one block each: 1 + 0.4 + 0.1 + 0.5 us on this slow chip. */
    private static final long KERNEL_PICOS = 2000 * NS;

    private static final Scenario SCENARIO = Scenarios.read("""
            chip: {base: Ascend950DT, cores: 2, frequency: 10MHz, bw_l2: 2.048GB/s}
            timing: ideal
            kernels:
              - {m: 16, n: 16, k: 16, base_m: 16, base_n: 16, l2: warm}
              - {m: 16, n: 16, k: 16, base_m: 16, base_n: 16, tensor_b: weights}
            """);

    private static final Plan WARM = plan(0);
    private static final Plan COLD = plan(1);

    private static final class Script implements Workload {
        final Iterator<Next> lines;
        final List<StepOutcome> outcomes = new ArrayList<>();
        final List<Measure> measured = new ArrayList<>();
        long endedAt;

        Script(Next... lines) {
            this.lines = List.of(lines).iterator();
        }

        @Override
        public Next next(long now) {
            return lines.hasNext() ? lines.next() : new Done();
        }

        @Override
        public void stepEnded(Step step, StepOutcome outcome, long now) {
            outcomes.add(outcome);
            endedAt = now;
        }

        @Override
        public LatencyRecorder latencies() {
            return (measure, picos) -> measured.add(measure);
        }
    }

    private static Plan plan(int kernel) {
        return Plan.of(SCENARIO.streams().get(0).kernels().get(kernel).largest(), SCENARIO.grids());
    }

    private static Step step(int stream, Plan plan, int core, int priority) {
        return new Step(stream, 0, "matmul", plan, new CoreSet(IntList.of(core), OptionalInt.empty()), priority);
    }

    private static Executor run(Script... scripts) {
        Simulator simulator = new Simulator();
        Executor executor = new DetailedExecutor(
                simulator,
                SCENARIO.chip().under(SCENARIO.timing()),
                Collections.nCopies(scripts.length, Allowance.ALL),
                EnumSet.allOf(Resource.class),
                L2Legacy.NONE,
                List.of(),
                Optional.empty());
        List<WorkloadDriver> drivers = new ArrayList<>();
        for (Script script : scripts) {
            drivers.add(new WorkloadDriver(simulator, drivers, script, executor, () -> {}));
        }
        drivers.forEach(WorkloadDriver::begin);
        simulator.run();
        return executor;
    }

    @Test
    void anOutcomeHasTheFiguresOfTheStep() {
        Script script = new Script(new Workload.Sleep(300 * NS), step(0, WARM, 1, 0));
        run(script);

        StepOutcome outcome = script.outcomes.get(0);
        assertThat(script.endedAt).isEqualTo(300 * NS + KERNEL_PICOS);
        assertThat(outcome.picos()).isEqualTo(KERNEL_PICOS);
        assertThat(outcome.instructions()).isEqualTo(6);
        assertThat(outcome.macs()).isEqualTo(16 * 16 * 16);
        assertThat(outcome.traffic().bytes(Channel.L2_READ)).isEqualTo(2 * BLOCK_BYTES);
        assertThat(outcome.accounts().units())
                .extracting(UnitUsage::unit)
                .containsExactly(new Unit(0, 1, Unit.Kind.CUBE));
        PipeUsage cube = outcome.accounts().pipes().get(PipeKind.CUBE.ordinal());
        assertThat(cube.busyPicos()).isEqualTo(100 * NS);
        assertThat(cube.waitPicos().get(PipeKind.MTE1.ordinal())).isEqualTo(1400 * NS);
        assertThat(cube.idlePicos()).isEqualTo(500 * NS);
        assertThat(script.measured).containsExactly(Measure.TRANSFER, Measure.TRANSFER, Measure.TRANSFER, Measure.TILE);
    }

    @Test
    void theStepsCoresAndPriorityDecideWhoWaits() {
        Script low = new Script(step(0, WARM, 0, 0));
        Script high = new Script(step(1, WARM, 0, 1));
        Script apart = new Script(step(2, WARM, 1, 0));
        run(low, high, apart);

        assertThat(List.of(low, high, apart))
                .extracting(script -> script.outcomes.get(0).coreWaitPicos(), script -> script.endedAt)
                .containsExactly(
                        tuple(KERNEL_PICOS, 2 * KERNEL_PICOS), tuple(0L, KERNEL_PICOS), tuple(0L, KERNEL_PICOS));
    }

    @Test
    void theSameStepFindsInL2WhatItLeftThere() {
        Step step = step(0, COLD, 0, 0);
        Script script = new Script(step, step);
        Executor executor = run(script, new Script());

        assertThat(script.outcomes)
                .extracting(outcome -> outcome.traffic().bytes(Channel.HBM_READ))
                .containsExactly(2 * BLOCK_BYTES, BLOCK_BYTES);
        assertThat(executor.carried(0, Channel.HBM_READ)).isEqualTo(3.0 * BLOCK_BYTES);
        assertThat(executor.carried(1, Channel.HBM_READ)).isZero();
    }

    @Test
    void anOutcomeChangesNeitherThroughItsPartsNorThroughTheirSources() {
        Script script = new Script(step(0, WARM, 0, 0));
        run(script);
        StepOutcome outcome = script.outcomes.get(0);
        assertThatThrownBy(outcome.accounts().pipes()::clear).isInstanceOf(UnsupportedOperationException.class);
        assertThatThrownBy(outcome.accounts().units()::clear).isInstanceOf(UnsupportedOperationException.class);

        long[] picos = {1};
        Traffic traffic = new Traffic(PipeKind.ALL.size());
        PerPipe waits = new PerPipe(pipe -> picos[0]);
        Traffic.Snapshot before = traffic.snapshot();
        picos[0] = 9;
        traffic.add(outcome.traffic());
        assertThat(waits.get(0)).isEqualTo(1);
        assertThat(before.bytes(Channel.L2_READ)).isZero();
    }
}
