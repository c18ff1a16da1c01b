package aicsim.result;

import static org.assertj.core.api.Assertions.assertThat;

import aicsim.Scenarios;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VerdictTest {
    /** Two ranks send the whole buffer in two steps, so 1 MB is 10 us on the link. */
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "link_latency: 0us | the link's bandwidth, which takes 100% of the time.",
                "link_latency: 15us | the link's latency, which takes 75% of the time; the link's bandwidth takes 25%.",
                "fabric: circuit, reconfigure: 40us | setting up circuits, which takes 80% of the time; the link's bandwidth takes 20%."
            })
    void aCollectiveNamesWhatItsTimeGoesTo(String keys, String cause) {
        assertThat(Verdict.of(Scenarios.kernel("op: all_reduce, ranks: 2, bytes: 1e6, link_bw: 100GB/s, " + keys)))
                .isEqualTo("Bound by " + cause);
    }

    @Test
    void aDmaCopyIsBoundByItsRateOrByHbm() {
        String copy = "op: copy, to: l2, bytes: 64MiB, rate: ";

        assertThat(Verdict.of(Scenarios.kernel(copy + "1TB/s")))
                .isEqualTo("Bound by the DMA engine's rate, which takes 100% of the time.");
        assertThat(Verdict.of(Scenarios.kernel(copy + "16TB/s")))
                .isEqualTo("Bound by HBM, which takes 100% of the time.");
    }

    @Test
    void stagesThatTakeTurnsAreNotBlamedOnTheBusiestPipe() {
        assertThat(Verdict.of(Scenarios.kernel("op: attention, heads: 1, q_len: 4608, head_dim: 128, lookahead: 0")))
                .startsWith("The pipes overlap too little")
                .endsWith("for MTE1, which waited for the vector cores.");
    }

    @Test
    void cubeIsTheBoundWhenAnotherPipeIsOnlyJustBusier() {
        String program = "op: program, cube: [{busy: cube, time: 100us}, {busy: mte1, time: %s}]";

        assertThat(Verdict.of(Scenarios.kernel(program.formatted("100.5us")))).startsWith("Bound by Cube");
        assertThat(Verdict.of(Scenarios.kernel(program.formatted("103us"))))
                .startsWith("Bound by MTE1, busy 100% of the time, with Cube close behind at 97%");
    }

    @Test
    void aLargeShareOfLaunchIsNamed() {
        assertThat(Verdict.of(Scenarios.kernel("op: program, time: 6us", "timing=calibrated", "chip.launch_us=4")))
                .startsWith("Bound by Cube, busy 60% of the time; the launch takes 40%");
    }
}
