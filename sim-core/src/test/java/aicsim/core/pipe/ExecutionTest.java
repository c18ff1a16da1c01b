package aicsim.core.pipe;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import aicsim.core.Simulator;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExecutionTest {
    private static final int LOAD = 0;
    private static final int COMPUTE = 1;

    private long end;

    private static Processor processor(long id, int queueDepth, long issuePicos, Instruction... instructions) {
        return new Processor(id, "unit" + id, List.of("load", "compute"), queueDepth, issuePicos, out -> {
            Stream.of(instructions).forEach(out::add);
            return false;
        });
    }

    private static Instruction work(int pipe, long picos) {
        return Instruction.work(pipe, "work", 1, picos, 0);
    }

    private Execution run(Processor... processors) {
        Simulator simulator = new Simulator();
        Execution execution =
                new Execution(simulator, List.of(processors), 0, new Observer() {}, done -> end = simulator.now());
        execution.begin();
        simulator.run();
        return execution;
    }

    @ParameterizedTest
    @CsvSource({"1, 30, 70", "1, 70, 30", "2, 30, 70", "2, 70, 30"})
    void oneBufferTakesTurnsAndTwoOverlap(int buffers, long load, long compute) {
        int tiles = 50;
        Flag full = new Flag("full", LOAD, COMPUTE, 0);
        Flag free = new Flag("free", COMPUTE, LOAD, 0);
        List<Instruction> code = new ArrayList<>();
        for (int tile = 0; tile < tiles; tile++) {
            if (tile >= buffers) {
                code.add(free.await());
            }
            code.addAll(List.of(work(LOAD, load), full.set(), full.await(), work(COMPUTE, compute), free.set()));
        }
        run(processor(0, 32, 0, code.toArray(Instruction[]::new)));
        assertThat(end)
                .isEqualTo(
                        buffers == 1
                                ? tiles * (load + compute)
                                : load + (tiles - 1) * Math.max(load, compute) + compute);
    }

    @Test
    void aFullQueueHoldsUpIssueToTheOtherPipes() {
        // The third load gets a slot at 100, and only then is the long computation issued.
        run(processor(0, 2, 0, work(LOAD, 100), work(LOAD, 100), work(LOAD, 100), work(COMPUTE, 1000)));
        assertThat(end).isEqualTo(1100);
    }

    @Test
    void scalarWorkHoldsUpIssueButNotWhatIsQueued() {
        // The first load runs from 0 to 100, beside the scalar work. The second is issued when that ends, at 300.
        Instruction addresses = Instruction.scalar(COMPUTE, "addresses", 300);
        Execution execution = run(processor(0, 32, 0, work(LOAD, 100), addresses, work(LOAD, 100)));
        assertThat(end).isEqualTo(400);
        assertThat(execution.account(0, COMPUTE).orElseThrow().busy()).isEqualTo(300);
    }

    @Test
    void aWaitRunsFromIssueAndIsChargedToTheSetter() {
        // Entries are issued at 10, 20, 30 and 40. The load runs from 10 to 110, and its flag is seen at 115.
        Flag full = new Flag("full", LOAD, COMPUTE, 5);
        PipeAccount compute = run(processor(0, 32, 10, work(LOAD, 100), full.set(), full.await(), work(COMPUTE, 20)))
                .account(0, COMPUTE)
                .orElseThrow();
        assertThat(List.of(compute.idle(), compute.waitingFor(LOAD), compute.busy()))
                .containsExactly(40L, 75L, 20L);
    }

    @Test
    void theNextInstructionOverlapsALatencyButASetDoesNot() {
        Flag full = new Flag("full", LOAD, COMPUTE, 0);
        Instruction copy = Instruction.work(LOAD, "copy", 1, 10, 30);
        Execution execution = run(processor(0, 32, 0, copy, copy, full.set(), full.await(), work(COMPUTE, 1)));
        assertThat(end).isEqualTo(10 + 10 + 30 + 1);
        assertThat(execution.account(0, LOAD).orElseThrow().busy()).isEqualTo(50);
    }

    @Test
    void aFlagKeepsManySetsInOrder() {
        Flag flag = new Flag("flag", LOAD, COMPUTE, 0);
        List<Instruction> sets = new ArrayList<>();
        IntStream.range(0, 9).forEach(i -> sets.addAll(List.of(work(LOAD, 100), flag.set())));
        List<Instruction> waits = new ArrayList<>(Collections.nCopies(7, flag.await()));
        waits.add(work(COMPUTE, 1000));
        run(
                processor(0, 32, 0, waits.toArray(Instruction[]::new)),
                processor(1, 32, 0, sets.toArray(Instruction[]::new)));
        assertThat(end).isEqualTo(700 + 1000);
    }

    @Test
    void aBarrierOpensAtItsLastArrival() {
        Barrier barrier = new Barrier("all", LOAD, 2, 7);
        run(
                processor(0, 32, 0, work(LOAD, 10), barrier.arrive(), barrier.await(COMPUTE), work(COMPUTE, 100)),
                processor(1, 32, 0, work(LOAD, 50), barrier.arrive(), barrier.await(COMPUTE), work(COMPUTE, 1)));
        assertThat(end).isEqualTo(50 + 7 + 100);
    }

    @Test
    void aDeadlockNamesProcessorPipeInstructionAndFlag() {
        Flag never = new Flag("never", LOAD, COMPUTE, 0);
        assertThatThrownBy(() -> run(processor(3, 32, 0, work(COMPUTE, 1), never.await(), work(COMPUTE, 1))))
                .isInstanceOf(DeadlockException.class)
                .hasMessage(
                        "deadlock: unit3, pipe compute, waits before its instruction 2 (work) for flag 'never' from load");
    }
}
