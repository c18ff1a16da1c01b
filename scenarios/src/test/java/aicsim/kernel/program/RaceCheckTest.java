package aicsim.kernel.program;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import aicsim.Scenarios;
import aicsim.input.Documents;
import aicsim.input.InputException;
import aicsim.scenario.Overrides;
import aicsim.scenario.ScenarioReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RaceCheckTest {
    private static final String STREAM = """
            kernels:
              - op: program
                params: {slots: 2, free: 2, turns: 8}
                tensors: {x: 64MiB}
                buffers: {u: {in: ub, bytes: 32KiB, slots: slots}}
                flags: {full: {from: vector_mte2, to: vector}, free: {from: vector, to: vector_mte2, initial: free}}
                vector:
                  - loop: turns
                    as: i
                    do:
                      - wait: free
                      - {load: x, bytes: 32KiB, writes: {u: i}}
                      - set: full
                      - wait: full
                      - {compute: gelu, elements: 16384, reads: {u: i}}
                      - set: free
            """;

    private static Throwable refusal(String yaml, String... settings) {
        return catchThrowable(() -> Scenarios.read(yaml, settings));
    }

    @Test
    void agreesWithReachabilityInTheGraphOfAllInstructions() {
        int racy = 0;
        int programs = 500;
        for (int seed = 0; seed < programs; seed++) {
            RandomProgram program = new RandomProgram(new Random(seed));
            Set<Set<Integer>> races = program.races();
            Throwable refusal = refusal(program.yaml());
            if (races.isEmpty()) {
                assertThat(refusal).as(program.yaml()).isNull();
            } else {
                racy++;
                assertThat(refusal).as(program.yaml()).hasMessageContaining("race on slot");
                Set<Integer> lines = Pattern.compile("at line (\\d+)")
                        .matcher(String.valueOf(refusal.getMessage()))
                        .results()
                        .map(line -> Integer.valueOf(line.group(1)))
                        .collect(Collectors.toSet());
                assertThat(races).as(program.yaml()).contains(lines);
            }
        }
        assertThat(racy).isBetween(programs / 4, programs * 3 / 4);
    }

    @Test
    void aMissingFlagIsARaceThoughOneRunsTimesWouldHideIt() {
        assertThat(refusal(STREAM)).isNull();
        assertThat(refusal(STREAM, "params.free=3"))
                .isInstanceOf(InputException.class)
                .hasMessage(
                        "test.yaml:12: race on slot 0 of u in UB, on core 0: load x at line 12 may overwrite it while"
                                + " compute gelu at line 15 still reads it; no flag makes vector_mte2 wait for vector in between");
        assertThat(refusal(STREAM.replace("- wait: full", "- {busy: vector, time: 1s}")))
                .hasMessage(
                        "test.yaml:15: race on slot 0 of u in UB, on core 0: compute gelu at line 15 may read it before"
                                + " load x at line 12 has filled it; no flag makes vector wait for vector_mte2 in between");
    }

    @Test
    void aRaceInOneTurnOnOneCoreIsFound() {
        String slip = STREAM.replace("reads: {u: i}", "reads: {u: i + (core == 17) * (half == 1) * (i == 6)}");

        assertThat(refusal(slip)).hasMessageContaining("race on slot 1 of u in UB, on core 17");
    }

    @Test
    void aSampledRunSaysSoIfItChecksOnlyAPart() {
        String yaml = STREAM.replace("op: program", "op: program\n    cores: 1");
        List<String> warnings = new ScenarioReader(
                        Overrides.parse(List.of("fidelity=sampled", "params.turns=1e5")), 1e6)
                .read(Documents.yaml("test.yaml", yaml).asFields(), Path.of(""))
                .warnings()
                .messages();

        assertThat(warnings).singleElement().asString().contains("the check for races stopped");
    }

    /** All its flags but block_done, which only sets the pace. */
    @ParameterizedTest
    @CsvSource({
        "q_free, 2, 1, 0, q",
        "slot_free, 2, 2, 1, (kv|a|b|c)",
        "loaded, 2, 2, 1, (q|kv)",
        "copied, 2, 2, 1, (a|b)",
        "multiplied, 2, 2, 1, c",
        "in_ub, 2, 2, 1, s_ub",
        "in_gm, 0, 2, 1, s_gm",
        "(s|r|result)_free, 2, 2, 1, (s|r)_ub",
        "p_in_l1, 2, 2, 1, p_l1",
        "p_in_gm, 0, 2, 1, p_gm",
        "fetched, 0, 2, 1, s_ub",
        "computed, 2, 2, 1, p_ub",
        "p_free, 2, 2, 1, (p_ub|o)"
    })
    void theExampleRacesWithoutAFlag(String flag, int onChip, int group, int ahead, String guarded) throws IOException {
        String whole = Files.readString(Path.of("examples/flash-attention.yaml"));
        String[] settings = {
            "cores=2",
            "params.tokens=1024",
            "params.on_chip=" + onChip,
            "params.group=" + group,
            "params.ahead=" + ahead
        };

        assertThat(Scenarios.read(whole, settings).warnings().messages()).isEmpty();
        assertThat(refusal(whole.replaceAll("(wait|set): " + flag + "\\b", "{when: 0, do: [$0]}"), settings))
                .hasMessageFindingMatch("race on slot . of " + guarded + " in");
    }

    @Test
    void anInstructionThatNamesNoSlotDrawsAWarning() {
        assertThat(Scenarios.read(STREAM.replace(", reads: {u: i}", ""))
                        .warnings()
                        .messages())
                .containsExactly(
                        "test.yaml:15: compute gelu at line 15 names no slot in UB, so its races there go unseen;"
                                + " give it 'reads' or 'writes'");
    }

    /** Timing that is ideal has queues of 32, whatever the chip's are. */
    @Test
    void aRaceBehindAFullQueueIsFound() {
        String yaml = """
                kernels:
                  - op: program
                    buffers: {u: {in: ub, bytes: 1}}
                    flags: {go: {from: mte3, to: vector}}
                    vector: [wait: go, {loop: 20, do: [{busy: vector, cycles: 1, writes: u}]},
                             set: go, {busy: vector_mte2, cycles: 1, writes: u}]""";

        assertThat(refusal(yaml, "timing=ideal", "chip.queue_depth=2")).hasMessageContaining("race on slot 0 of u");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "slots: slots | slots: 8 | UB overflows with u (8 x 32768): it needs 256 KiB",
                "slots: slots | slots: 0 | u has no slots, but load x at line 12 uses one",
                "in: ub, bytes: 32KiB | in: ub, bytes: 16KiB | this tile needs 32 KiB (32768 bytes), and a slot of u has 16 KiB",
                "elements: 16384 | elements: 16385 | an operand needs",
                "in: ub | in: l1 | u is in l1, but vector_mte2 writes only ub",
                "reads: {u: i} | reads: w | 'w' is not under 'buffers'",
                "reads: {u: i} | reads: x | 'x' is not under 'buffers', but under 'tensors'",
                "elements: 16384 | elements: 16385, writes: {u: i} | and a slot of u has 32 KiB",
                "reads: {u: i} | reads: u(i) | write a slot as {BUFFER: NUMBER}",
                ", writes: {u: i} | '' | compute gelu at line 15 reads it, and nothing has filled it"
            })
    void refuses(String written, String slip, String cause) {
        assertThatThrownBy(() -> Scenarios.read(STREAM.replace(written, slip)))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(cause);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "{copy: l0a, bytes: 512, writes: b} | b is in l0b, but this copy writes only l0a",
                "{store: y, bytes: 512, writes: u} | u is in ub, but a store writes only gm"
            })
    void refusesASlotThatOnlyAnotherInstructionOfThePipeWrites(String instruction, String cause) {
        String yaml = """
                kernels:
                  - op: program
                    tensors: {y: 1MiB}
                    buffers: {b: {in: l0b, bytes: 1KiB}, u: {in: ub, bytes: 1KiB}}
                    cube: [INSTRUCTION]""";

        assertThat(refusal(yaml.replace("INSTRUCTION", instruction))).hasMessageEndingWith(cause);
    }

    /** After an odd number of turns, an inner counter that starts again names the slot of the turn before. */
    @Test
    void aRaceSaysSoIfTheSlotsDoNotTakeTurns() {
        String twice =
                STREAM.replace("vector:\n", "vector: [{loop: 2, do: [{call: pass}]}]\n    define:\n     pass:\n");

        assertThat(refusal(twice, "params.turns=4")).isNull();
        assertThat(refusal(twice, "params.turns=3"))
                .hasMessageEndingWith(
                        "the writer takes this slot twice running, though u has 2, so check the slot's number");
        assertThat(refusal(twice.replace("u: i}", "u: i % 2}"), "params.free=3"))
                .hasMessageEndingWith("in between");
    }

    @Test
    void aUnitFlagOrdersL0c() {
        String yaml = """
                kernels:
                  - op: program
                    params: {on: 1}
                    tensors: {y: 1MiB}
                    buffers: {c: {in: l0c, bytes: 1KiB}}
                    cube: [{loop: 3, do: [{mmad: 16x16x16, writes: c}, {mmad: 16x16x16, writes: c, unit_flag: on},
                                          {store: y, bytes: 512, reads: c, unit_flag: on}]}]""";

        assertThat(refusal(yaml)).isNull();
        assertThat(refusal(yaml, "params.on=0")).hasMessageContaining("race on slot 0 of c in L0C");
    }
}
