package aicsim.kernel.program;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import aicsim.Scenarios;
import aicsim.input.InputException;
import aicsim.kernel.Kernel;
import aicsim.replay.Replay;
import aicsim.scenario.Scenario;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Parameters, formulas, {@code when} and calls. */
class ProgramFormulasTest {
    private static final String NANOSECOND_CYCLES = "chip.frequency=1GHz";

    private interface Rule {
        long at(long core, long i, long j);
    }

    /** A formula, and the same in Java. */
    private record Twin(String text, Rule rule) {}

    private static final List<Twin> COUNTS = List.of(
            new Twin("9", (core, i, j) -> 9),
            new Twin("i + 1", (core, i, j) -> i + 1),
            new Twin("max(0, 12 - i * core)", (core, i, j) -> Math.max(0, 12 - i * core)),
            new Twin("ceil_div(20 - core, cores)", (core, i, j) -> (20 - core + 2) / 3));
    private static final List<Twin> CONDITIONS = List.of(
            new Twin("1", (core, i, j) -> 1),
            new Twin("j <= i", (core, i, j) -> j <= i ? 1 : 0),
            new Twin("2 <= i * 9 + j < 100", (core, i, j) -> 2 <= i * 9 + j && i * 9 + j < 100 ? 1 : 0),
            new Twin("(i + j + core) % 5", (core, i, j) -> (i + j + core) % 5),
            new Twin("core != 1", (core, i, j) -> core != 1 ? 1 : 0));
    private static final List<Twin> SIZES = List.of(
            new Twin("3", (core, i, j) -> 3),
            new Twin("1 + i / 8", (core, i, j) -> 1 + i / 8),
            new Twin("min(4, 1 + j + core)", (core, i, j) -> Math.min(4, 1 + j + core)));
    private static final List<Twin> TILES = List.of(
            new Twin("(i * 7 + j) % 64", (core, i, j) -> (i * 7 + j) % 64),
            new Twin("2 * i + j + core", (core, i, j) -> 2 * i + j + core),
            new Twin("i - j", (core, i, j) -> i - j));

    private static Scenario program(String keys, String... settings) {
        return Scenarios.ofKernel("op: program, " + keys, settings);
    }

    private static Kernel plan(Scenario scenario) {
        return scenario.streams().get(0).kernels().get(0).largest();
    }

    private static double nanos(String keys, String... settings) {
        return 1000 * Replay.run(program(keys, settings)).firstKernel().timeUs();
    }

    private static Twin any(List<Twin> twins, Random random) {
        return twins.get(random.nextInt(twins.size()));
    }

    @Property(seed = "1", tries = 200)
    void whatIsCountedAndWhatRunsAreWhatPlainLoopsGive(@ForAll long seed) {
        Random random = new Random(seed);
        int turns = 3 + random.nextInt(30);
        Twin count = any(COUNTS, random);
        Twin condition = any(CONDITIONS, random);
        Twin size = any(SIZES, random);
        Twin tile = any(TILES, random);
        Scenario scenario = program("""
                cores: 3, tensors: {a: 64KiB}, cube: [{loop: %d, as: i, do: [{loop: "%s", as: j, do: [{when: "%s", do: [
                  {mmad: "16 * (%s) x 16 x 16"}, {load: a, bytes: 1KiB, tile: "%s"}]}]}]}]""".formatted(turns, count.text, condition.text, size.text, tile.text));

        long blocks = 0;
        long mmads = 0;
        boolean wraps = false;
        for (int core = 0; core < 3; core++) {
            for (int i = 0; i < turns; i++) {
                for (int j = 0; j < count.rule.at(core, i, 0); j++) {
                    if (condition.rule.at(core, i, j) != 0) {
                        mmads++;
                        blocks += size.rule.at(core, i, j);
                        wraps |= Math.floorDiv(tile.rule.at(core, i, j), 64) != 0;
                    }
                }
            }
        }
        assertThat(plan(scenario).description().cubeFlops()).isEqualTo(2.0 * 16 * 16 * 16 * (double) blocks);
        assertThat(scenario.warnings().messages()).hasSize(wraps ? 1 : 0);
        // A core with nothing to do has one instruction to end on.
        assertThat(Replay.run(scenario).instructions() - 2 * mmads).isIn(0L, 1L);
    }

    @Test
    void aLongLoopWithAPrologueAndATailIsCountedWithoutRunningIt() {
        Scenario scenario = program("""
                cores: 1, params: {n: 1e9}, tensors: {a: 1TiB}, cube: [{loop: n, as: i, do: [
                  {when: 3 <= i < n - 2, do: [{mmad: 16x16x16}, {load: a, bytes: 1KiB, tile: i - 3}]}]}]""", "fidelity=sampled", "chip.hbm_size=1TiB");

        assertThat(plan(scenario).description().cubeFlops()).isEqualTo(2 * 4096 * (1e9 - 5));
        assertThat(scenario.warnings().messages()).isEmpty();
    }

    @Test
    void turnsThatDifferOnEveryCoreAreCountedOneByOne() {
        Scenario scenario = program(
                "cores: 30, cube: [{loop: 70000, as: i, do: [{when: (i + core) % 2, do: [{mmad: 16x16x16}]}]}]");

        assertThat(plan(scenario).description().cubeFlops()).isEqualTo(2 * 4096 * 30 * 35_000.0);
    }

    @Test
    void aTileOutsideItsTensorDrawsAWarning() {
        Scenario scenario = program(
                "cores: 2, tensors: {a: 8KiB}, cube: [{loop: 5, as: i, do: [{load: a, bytes: 1KiB, tile: 4 * core + i}]}]");

        assertThat(scenario.warnings().messages())
                .containsExactly(
                        "test.yaml:1: tile: '4 * core + i' is 8 where core = 1 and i = 4, but a has tiles 0 to 7,"
                                + " so it wraps round; if that is meant, write (...) % 8");
    }

    @ParameterizedTest
    @CsvSource({"seed=1, 4", "params.rows=7, 7", "mine.params.rows=7, 7", "params.rows=2 * 3, 6"})
    void aParameterCanBeSetAndThoseBelowItFollow(String setting, int rows) {
        String keys = """
                name: mine, params: {rows: 4, turns: rows + 1},
                vector: [{loop: turns, do: [{busy: vector, cycles: 10 * rows}, {busy: vector, time: rows * 2ns}]}]""";

        assertThat(nanos(keys, NANOSECOND_CYCLES, setting)).isCloseTo((rows + 1) * 12 * rows, within(1e-6));
    }

    @Test
    void aFunctionsStepsMayBeFormulas() {
        String keys = "params: {n: 3}, vector: [{compute: {name: mine, arithmetic: STEPS}, elements: 1024 * n}]";

        assertThat(nanos(keys.replace("STEPS", "2 * n"), NANOSECOND_CYCLES))
                .isEqualTo(nanos(keys.replace("STEPS", "6"), NANOSECOND_CYCLES))
                .isGreaterThan(nanos(keys.replace("STEPS", "n"), NANOSECOND_CYCLES));
    }

    @Test
    void anUnknownParameterIsRefusedWithAHint() {
        assertThatThrownBy(() -> program("params: {rows: 4}, time: rows * 1us", "params.row=7"))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("did you mean 'rows'?");
    }

    @Test
    void aCallPassesFormulasAndNames() {
        String keys = """
                flags: {ping: {from: mte1, to: cube}, pong: {from: cube, to: mte1}},
                define: {signal: [{set: flag}, {wait: flag}],
                         turn: [{busy: mte1, cycles: n}, {call: signal, with: {flag: there}},
                                {loop: 2, as: i, do: [{busy: cube, cycles: n * (i + 1)}]}, {call: signal, with: {flag: pong}}]},
                cube: [{loop: 3, as: i, do: [{call: turn, with: {n: i + 1, there: ping}}]}]""";

        assertThat(nanos(keys, NANOSECOND_CYCLES)).isCloseTo((1 + 2 + 3) * (1 + 1 + 2), within(1e-6));
    }

    @Test
    void whatAParameterSwitchesOffNeedNotSuitTheChip() {
        String keys =
                "params: {direct: 0}, cube: [{mmad: 16x16x16}, {when: direct, do: [{copy: ub, bytes: 1KiB / direct}]}]";

        assertThat(Replay.run(program(keys, "chip=Ascend910B2")).instructions()).isEqualTo(24);
        assertThatThrownBy(() -> program(keys, "chip=Ascend910B2", "params.direct=1"))
                .hasMessageContaining("has no path");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "params: {n: 1}, time: 1us | n has no effect as a parameter that no formula uses",
                "define: {f: [{mmad: 16x16x16}]}, time: 1us | f has no effect as a list that nothing calls",
                "buffers: {u: {in: ub, bytes: 1}}, time: 1us | u has no effect but to take room",
                "define: {f: [{mmad: 16x16x16}]}, cube: [{call: f, with: {n: 1}}] | n has no effect as an argument"
            })
    void warnsOfWhatNothingUses(String keys, String warning) {
        assertThat(program(keys).warnings().messages())
                .singleElement()
                .asString()
                .contains(warning);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "cube: [{loop: min(2, core), do: [{mmad: 16x16x16}]}] | 'min(2' ends at a comma; inside { }, put",
                "cube: [{loop: 2 - core, do: [{mmad: 16x16x16}]}] | must be at least 0, but is -1 where core = 3",
                "cube: [{loop: 9, as: i, do: [{copy: l0a, bytes: 8KiB * i + 1}]}] | L0A overflows with this copy",
                "cube: [{mmad: 16x16x16, when: core}] | when: stands by itself",
                "cube: [{busy: cube, time: 5 * cores}] | a time needs a unit",
                "cube: [{loop: 5, as: i, do: [{when: i > 7, do: [{mmad: 16x16x16}]}]}] | it issues nothing in any turn",
                "cube: [{mmad: 16x16x16}, {loop: 1e9, do: [{when: 0, do: [{mmad: 16x16x16}]}]}] | issue nothing are past the limit",
                "cube: [{loop: 1e9, as: i, do: [{when: i, do: [{mmad: 16x16x16}]}]}] | --max-instructions raises it",
                "cube: [{loop: 1e9, as: i, do: [{busy: cube, cycles: i % 2}]}] | past the limit of what can be counted",
                "params: {a: b, b: 1}, time: 1us | expected a number or one of cores, not 'b'",
                "params: {core: 1}, time: 1us | 'core' is a variable already",
                "params: {n: 1}, tune: {m: [1, 2]}, time: 1us | 'm' is not under 'params'",
                "tensors: {a: 1KiB * core}, time: 1us | not 'core'",
                "define: {f: [{call: g}], g: [{call: f}]}, cube: [{call: f}] | f would call itself",
                "define: {f: [{busy: cube, cycles: i}]}, cube: [{loop: 2, as: i, do: [{call: f}]}] | not 'i'",
                "cube: [{call: f}] | 'f' is not under 'define'"
            })
    void refuses(String keys, String cause) {
        assertThatThrownBy(() -> program(keys))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(cause);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "{call: NEXT, with: {n: n + n}} | past the limit of 1000 terms",
                "{call: NEXT, with: {n: n}}, {call: NEXT, with: {n: n}} | past the limit of 250000 instructions"
            })
    void callsThatDoubleAtEachLevelAreRefused(String body, String cause) {
        String lists = IntStream.range(0, 25)
                .mapToObj(level -> "f" + level + ": [" + body.replace("NEXT", "f" + (level + 1)) + "], ")
                .collect(Collectors.joining());

        assertThatThrownBy(() -> program(
                        "define: {" + lists + "f25: [{busy: cube, cycles: n}]}, cube: [{call: f0, with: {n: core}}]"))
                .hasMessageContaining(cause);
    }
}
