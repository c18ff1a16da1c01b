package aicsim.serve.engine;

import static org.assertj.core.api.Assertions.assertThat;

import aicsim.serve.EngineLimits;
import aicsim.serve.Policy.Duty;
import aicsim.serve.request.Request;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;

/** Schedules on paper. A block has 4 tokens, and "a6 b2" is a step with 6 tokens of the first request and 2 of the second. */
class SchedulerTest {
    private static final int BLOCK = 4;

    private static EngineLimits limits(int sequences, int budget, int blocks, boolean chunks, boolean caches) {
        return new EngineLimits(sequences, budget, 1000, blocks, BLOCK, chunks, caches);
    }

    private static Ticket ticket(int number, int input, int output, long... prefixIds) {
        return new Ticket(new Request(number, 0, input, output, LongList.of(prefixIds), 2 * BLOCK), 0);
    }

    private static String spell(List<Turn> turns) {
        return turns.stream()
                .map(turn -> Character.toString('a' + turn.ticket().request.number()) + turn.tokens())
                .collect(Collectors.joining(" "));
    }

    private static List<String> steps(EngineLimits limits, Ticket... tickets) {
        Scheduler scheduler = new Scheduler(limits);
        List.of(tickets).forEach(scheduler::add);
        List<String> steps = new ArrayList<>();
        for (List<Turn> turns = scheduler.schedule(Duty.BOTH);
                !turns.isEmpty();
                turns = scheduler.schedule(Duty.BOTH)) {
            steps.add(spell(turns));
            turns.forEach(scheduler::finish);
        }
        return steps;
    }

    @Test
    void chunksAndDecodesShareTheBudgetAndTheLastChunkGivesTheFirstToken() {
        assertThat(steps(limits(8, 8, 99, true, true), ticket(0, 6, 3), ticket(1, 12, 2)))
                .containsExactly("a6 b2", "a1 b7", "a1 b3", "b1");
    }

    @Test
    void aWholePromptWaitsForABudgetThatHoldsItAndHoldsUpThoseBehind() {
        assertThat(steps(limits(8, 8, 99, false, true), ticket(0, 6, 2), ticket(1, 8, 1), ticket(2, 1, 1)))
                .containsExactly("a6", "a1", "b8", "c1");
    }

    @Test
    void noMoreThanSoManyRun() {
        assertThat(steps(limits(2, 99, 99, true, true), ticket(0, 2, 1), ticket(1, 2, 3), ticket(2, 2, 1)))
                .containsExactly("a2 b2", "b1 c2", "b1");
    }

    @Test
    void aPromptIsAdmittedOnlyIfAllOfItFits() {
        // The first holds 2 of 4 blocks, and the second needs 3, though its first chunk would take one.
        assertThat(steps(limits(8, 8, 4, true, true), ticket(0, 6, 2), ticket(1, 9, 1)))
                .containsExactly("a6", "a1", "b8", "b1");
    }

    @Test
    void theLastToBeAdmittedIsPreemptedAndComputesItsPromptAndOutputAgain() {
        // Each has one of 3 blocks. Their fifth tokens need two more, so the second gives way with its 5 known tokens.
        Ticket second = ticket(1, 4, 3);
        assertThat(steps(limits(8, 99, 3, true, false), ticket(0, 4, 3), second))
                .containsExactly("a4 b4", "a1", "a1", "b5", "b1");
        assertThat(second.preemptions).isEqualTo(1);
        assertThat(steps(limits(8, 99, 3, true, true), ticket(0, 4, 3), ticket(1, 4, 3)))
                .as("with prefix caching it finds its own first block")
                .containsExactly("a4 b4", "a1", "a1", "b1", "b1");
    }

    @Test
    void aSharedPrefixIsReusedInWholeBlocksAndNeverForTheLastToken() {
        Ticket half = ticket(1, 18, 1, 7, 9, 3);
        assertThat(steps(
                        limits(1, 99, 99, true, true),
                        ticket(0, 16, 1, 7, 8),
                        half,
                        ticket(2, 16, 1, 7, 8),
                        ticket(3, 16, 1, 5, 8)))
                .containsExactly("a16", "b10", "c4", "d16");
        assertThat(half.cachedTokens).isEqualTo(8);
    }

    @Test
    void freedBlocksAreReusedTailsFirst() {
        // The second takes the fresh block and two of the first's four, which leaves its head.
        assertThat(steps(
                        limits(1, 99, 5, true, true), ticket(0, 16, 1, 1, 2), ticket(1, 12, 1), ticket(2, 16, 1, 1, 2)))
                .containsExactly("a16", "b12", "c8");
    }

    @Test
    void theLanesOfASplitChipEachTakeTheirOwnWork() {
        Scheduler scheduler = new Scheduler(limits(8, 8, 99, true, true));
        scheduler.add(ticket(0, 6, 3));
        scheduler.add(ticket(1, 12, 2));
        assertThat(scheduler.schedule(Duty.DECODE)).isEmpty();
        scheduler.schedule(Duty.PREFILL).forEach(scheduler::finish);
        assertThat(spell(scheduler.schedule(Duty.PREFILL))).isEqualTo("b8");
        assertThat(spell(scheduler.schedule(Duty.DECODE))).isEqualTo("a1");
    }

    @Property(seed = "1", tries = 400, shrinking = ShrinkingMode.OFF)
    void everyTokenIsProducedOnceAndNoBudgetOrCapacityIsPassed(@ForAll long seed) {
        Random random = new Random(seed);
        boolean isSplit = random.nextBoolean();
        EngineLimits limits = limits(
                random.nextInt(1, 7),
                random.nextInt(1, 30),
                random.nextInt(3, 16),
                isSplit || random.nextBoolean(),
                random.nextBoolean());
        List<Duty> duties = isSplit ? List.of(Duty.PREFILL, Duty.DECODE) : List.of(Duty.BOTH);
        Scheduler scheduler = new Scheduler(limits);
        Map<Ticket, Integer> owed = new HashMap<>();
        for (int i = 0; i < 12; i++) {
            int input = random.nextInt(1, 25);
            int output = random.nextInt(1, 20);
            if (limits.obstacle(input, output).isEmpty()) {
                Ticket ticket = ticket(i, input, output, random.longs(3, 0, 2).toArray());
                scheduler.add(ticket);
                owed.put(ticket, output);
            }
        }
        Map<Duty, List<Turn>> underWay = new HashMap<>();
        for (int round = 0; round < 20_000 && scheduler.running() + scheduler.waiting() > 0; round++) {
            Duty duty = duties.get(random.nextInt(duties.size()));
            for (Turn turn : underWay.getOrDefault(duty, List.of())) {
                owed.merge(turn.ticket(), scheduler.finish(turn) ? -1 : 0, Integer::sum);
            }
            List<Turn> turns = scheduler.schedule(duty);
            underWay.put(duty, turns);
            assertThat(turns.stream().mapToInt(Turn::tokens).sum()).isLessThanOrEqualTo(limits.stepTokens());
            assertThat(scheduler.running()).isLessThanOrEqualTo(limits.sequences());
            assertThat(turns)
                    .allMatch(turn -> turn.tokens() > 0
                            && turn.context() <= BLOCK * turn.ticket().blocks.size());
            long held = owed.keySet().stream()
                    .flatMapToInt(ticket -> ticket.blocks.intStream())
                    .distinct()
                    .count();
            assertThat(held).isEqualTo(scheduler.blocksHeld()).isLessThanOrEqualTo(limits.blocks());
        }
        assertThat(owed.values()).allMatch(tokens -> tokens == 0);
        assertThat(scheduler.blocksHeld()).isZero();
    }
}
