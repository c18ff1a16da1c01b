package aicsim.tune;

import static org.assertj.core.api.Assertions.assertThat;

import aicsim.Scenarios;
import aicsim.input.InputException;
import aicsim.kernel.Kernel;
import aicsim.scenario.Address;
import aicsim.scenario.Tweak;
import aicsim.scenario.Tweaks;
import aicsim.study.Parallel;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The times are made up, so the best is known. */
class KnobSearchTest {
    private final Tweaks tweaks = new Tweaks(
            Scenarios.read("kernels: [{op: attention, heads: 2, q_len: 256, kv_len: 1024, head_dim: 64}]"),
            new Address(0, 0),
            Set.of());

    private static int choice(Kernel kernel, String key) {
        return Integer.parseInt(Objects.requireNonNull(Tweaks.choicesOf(kernel).get(key)));
    }

    /** Least with a lookahead of 5 and one slot of UB, which are several turns from the start. */
    private static Trial timed(Tweak tweak) {
        double us = 10 + Math.abs(choice(tweak.kernel(), "lookahead") - 5) + choice(tweak.kernel(), "ub_buffers");
        return new Trial(tweak.kernel(), tweak.set(), us, us, "", Map.of());
    }

    private KnobSearch search(Function<Tweak, Trial> simulate, double trials) {
        return new KnobSearch(tweaks, simulate, kernel -> 1, new Parallel(1), trials);
    }

    @Test
    void itFindsWhatTakesSeveralKnobsAndRanksNoChangeThatDoesNothing() {
        KnobSearch search = search(KnobSearchTest::timed, 1000);
        List<Trial> best = search.run(timed(tweaks.asGiven()), List.of()).best();

        assertThat(best.get(0).timeUs()).isEqualTo(11);
        assertThat(best.get(1).timeUs()).isEqualTo(12);
        assertThat(search.skipped()).isZero();
    }

    @Test
    void aSettingThatDoesNothingLosesItsRowThoughItCameFirst() {
        Function<Tweak, Trial> byLookahead = tweak -> {
            double us = choice(tweak.kernel(), "lookahead") == 1 ? 5 : 10;
            return new Trial(tweak.kernel(), tweak.set(), us, us, "", Map.of());
        };
        List<Tweak> hints = Stream.of(Map.of("lookahead", "1", "ub_buffers", "1"), Map.of("lookahead", "1"))
                .map(choices -> tweaks.with(choices).orElseThrow())
                .toList();

        assertThat(search(byLookahead, 2)
                        .run(byLookahead.apply(tweaks.asGiven()), hints)
                        .best())
                .map(Trial::set)
                .containsExactly(List.of("lookahead=1"), List.of());
    }

    @Test
    void itProposesNothingThatFailsAsItRuns() {
        Function<Tweak, Trial> fragile = tweak -> {
            if (choice(tweak.kernel(), "ub_buffers") == 1) {
                throw new InputException("refused");
            }
            return timed(tweak);
        };

        assertThat(search(fragile, 1000)
                        .run(timed(tweaks.asGiven()), List.of())
                        .best()
                        .get(0)
                        .timeUs())
                .isEqualTo(12);
    }

    @Test
    void itKeepsItsBudget() {
        KnobSearch search = search(KnobSearchTest::timed, 7);
        search.run(timed(tweaks.asGiven()), List.of());

        assertThat(search.simulated()).isEqualTo(1 + 7);
        assertThat(search.skipped()).isPositive();
    }
}
