package aicsim.tune;

import static org.assertj.core.api.Assertions.assertThat;

import aicsim.Scenarios;
import aicsim.explain.Explainer;
import aicsim.scenario.Overrides;
import aicsim.study.Parallel;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class ProgramTuningTest {
    /**
     * Of the values of {@code ahead}, 0 deadlocks, 2 is right and 3 races. Eight slots overflow UB. With a stride of 99 the
     * tiles wrap round. The only change that is both sound and faster is {@code ahead=2}.
     */
    private static final String STREAM = """
            kernels:
              - op: program
                cores: 1
                params: {ahead: 1, slots: 2, stride: 1}
                tune: {ahead: [3, 0, 2], slots: [8], stride: [99]}
                tensors: {x: 1MiB}
                buffers: {u: {in: ub, bytes: 32KiB, slots: slots}}
                flags: {full: {from: vector_mte2, to: vector}, free: {from: vector, to: vector_mte2, initial: ahead}}
                vector:
                  - loop: 16
                    as: i
                    do:
                      - wait: free
                      - {load: x, bytes: 32KiB, tile: 2 * i * stride + half, writes: {u: i}}
                      - set: full
                      - wait: full
                      - {compute: gelu, elements: 16384 / stride, reads: {u: i}}
                      - set: free
            """;

    @Test
    void tuneProposesOnlyWhatIsSound() {
        Tuning tuning =
                new Tuner(new Parallel(1), () -> {}).tune(Scenarios.read(STREAM), Overrides.NONE, Optional.empty());

        assertThat(tuning.best()).map(Trial::set).containsExactly(List.of("params.ahead=2"), List.of());
    }

    @Test
    void soDoesAnExplanation() {
        assertThat(new Explainer(new Parallel(1), () -> {})
                        .explain(Scenarios.run(STREAM), 0)
                        .whatIf())
                .flatMap(change -> change.rerun().set())
                .filteredOn(setting -> setting.startsWith("params."))
                .containsExactly("params.ahead=2");
    }
}
