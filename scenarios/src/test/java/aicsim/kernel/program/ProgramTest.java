package aicsim.kernel.program;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import aicsim.Scenarios;
import aicsim.core.pipe.DeadlockException;
import aicsim.hardware.memory.Channel;
import aicsim.input.InputException;
import aicsim.result.KernelResult;
import aicsim.result.Result;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ProgramTest {
    /** One core whose slice of L2 moves 1000 bytes in a nanosecond, and whose cycle is a nanosecond. */
    private static final String[] ROUND = {
        "chip.cores=1", "chip.bw_l2=1TB/s", "chip.bw_hbm=100TB/s", "chip.frequency=1GHz"
    };

    private static KernelResult program(String keys, String... settings) {
        return Scenarios.kernel("op: program, " + keys, settings);
    }

    @Property(seed = "1", tries = 60)
    void oneBufferTakesTurnsAndTwoOverlap(
            @ForAll @IntRange(min = 1, max = 3000) int n,
            @ForAll @IntRange(min = 1, max = 200) int load,
            @ForAll @IntRange(min = 1, max = 200) int compute) {
        String keys = """
                tensors: {a: 1GiB},
                flags: {full: {from: mte2, to: cube}, free: {from: cube, to: mte2, initial: %d}},
                cube: [{loop: %d, do: [{wait: free}, {load: a, bytes: %d}, {set: full},
                                       {wait: full}, {busy: cube, cycles: %d}, {set: free}]}]""";

        assertThat(1000
                        * program(keys.formatted(1, n, 1000 * load, compute), ROUND)
                                .timeUs())
                .isCloseTo(n * (load + compute), within(1e-3));
        assertThat(1000
                        * program(keys.formatted(2, n, 1000 * load, compute), ROUND)
                                .timeUs())
                .isCloseTo(load + (n - 1) * Math.max(load, compute) + compute, within(1e-3));
    }

    @Test
    void aMatmulWrittenOutTakesAsLongAsTheBuiltInOne() {
        KernelResult written = program("""
                cores: 4,
                tensors: {a: {m: 256, n: 512}, b: {m: 512, n: 256}, c: {m: 256, n: 256}},
                flags: {l1_full: {from: mte2, to: mte1}, l1_free: {from: mte1, to: mte2, initial: 2},
                        l0_full: {from: mte1, to: cube}, l0_free: {from: cube, to: mte1, initial: 2},
                        done: {from: cube, to: fixpipe}},
                cube: [{loop: 4, as: k, do: [
                         {wait: l1_free},
                         {load: a, m: 128, n: 128, tile: core / 2 * 4 + k},
                         {load: b, m: 128, n: 128, tile: 2 * k + core % 2},
                         {set: l1_full}, {wait: l1_full},
                         {loop: 2, do: [{wait: l0_free}, {copy: l0a, bytes: 16KiB}, {copy: l0b, bytes: 16KiB},
                                        {set: l0_full}, {wait: l0_full}, {mmad: 128x128x64}, {set: l0_free}]},
                         {set: l1_free}]},
                       {set: done}, {wait: done}, {store: c, m: 128, n: 128}]""");
        KernelResult builtIn = Scenarios.kernel(
                "m: 256, n: 256, k: 512, base_m: 128, base_n: 128, base_k: 64, l1_ka: 128, l1_kb: 128");

        assertThat(written.timeUs()).isEqualTo(builtIn.timeUs());
        assertThat(written.bytes(Channel.HBM_READ)).isEqualTo(2 * 256 * 512 * 2);
        assertThat(written.shareOfPeak()).isCloseTo(builtIn.shareOfPeak(), within(1e-12));
    }

    @Test
    void aTileThatIsLargerThanItsTensorIsClipped() {
        KernelResult kernel = program("""
                tensors: {a: {m: 100, n: 40}, b: 1000},
                cube: [{load: a, m: 128, n: 64, tile: 0}, {load: b, bytes: 1GiB}]""", ROUND);

        assertThat(kernel.bytes(Channel.L2_READ)).isEqualTo(100 * 40 * 2 + 1000);
    }

    @Test
    void theCubeCoreSignalsBothVectorCoresAndWaitsForBoth() {
        KernelResult kernel = program("""
                tensors: {a: 1MiB},
                flags: {go: {from: cube, to: vector_mte2}, back: {from: vector_mte2, to: cube}},
                cube: [{busy: cube, time: 1us}, {set: go}, {wait: back}, {busy: cube, time: 2us}],
                vector: [{wait: go}, {load: a, bytes: 100000}, {set: back}]""", ROUND);

        assertThat(kernel.timeUs()).isCloseTo(1 + 2 * 0.1 + 2, within(1e-5));
        assertThat(kernel.bytes(Channel.HBM_READ)).isEqualTo(200_000);
    }

    @Test
    void aUnitFlagTakesAsLongAsTheBuiltInOne() {
        String keys = """
                cores: 1,
                tensors: {a: {m: 256, n: 128}, b: {m: 128, n: 256}, c: {m: 256, n: 256}},
                flags: {l1_full: {from: mte2, to: mte1}, l1_free: {from: mte1, to: mte2, initial: 2},
                        l0_full: {from: mte1, to: cube}, l0_free: {from: cube, to: mte1, initial: 2}},
                cube: [{loop: 4, as: t, do: [
                         {wait: l1_free}, {load: a, m: 128, n: 128, tile: t / 2}, {load: b, m: 128, n: 128, tile: t % 2},
                         {set: l1_full}, {wait: l1_full},
                         {loop: 2, as: k, do: [{wait: l0_free}, {copy: l0a, bytes: 16KiB}, {copy: l0b, bytes: 16KiB},
                                               {set: l0_full}, {wait: l0_full}, {mmad: 128x128x64, unit_flag: k == 1},
                                               {set: l0_free}]},
                         {set: l1_free}, {store: c, m: 128, n: 128, unit_flag: true}]}]""";
        String matmul =
                "cores: 1, m: 256, n: 256, k: 128, base_m: 128, base_n: 128, base_k: 64, l1_ka: 128, l1_kb: 128,"
                        + " l1_buffers: 2, l0c_buffers: 1, order: row_major, full_load: none, unit_flag: ";

        assertThat(program(keys).timeUs())
                .isEqualTo(Scenarios.kernel(matmul + true).timeUs())
                .isLessThan(Scenarios.kernel(matmul + false).timeUs());
    }

    /** A store that trails its MMAD starts with it, and one that does not starts at once. */
    @ParameterizedTest
    @CsvSource({"true, 1", "yes, 1", "On, 1", "false, 0", "no, 0", "OFF, 0"})
    void aUnitFlagTakesYamlsWordsForTruth(String word, int number) {
        String keys = """
                cores: 1, tensors: {c: 64KiB},
                cube: [{busy: cube, time: 5us}, {mmad: 16x16x16, unit_flag: X}, {store: c, bytes: 64KiB, unit_flag: X}]""";

        assertThat(program(keys.replace("X", word)).timeUs())
                .isEqualTo(program(keys.replace("X", "" + number)).timeUs())
                .isNotEqualTo(program(keys.replace("X", "" + (1 - number))).timeUs());
    }

    @Property(seed = "1", tries = 20)
    void eachPhaseBetweenBarriersTakesAsLongAsItsSlowestPipe(@ForAll @IntRange(min = 1, max = 50) int phases) {
        KernelResult kernel = program("""
                cores: 5, params: {n: %d},
                cube: [{loop: n, as: i, do: [{busy: mte1, cycles: 10 * ((core + i) %% 7)}, {busy: cube, cycles: 3}, {barrier: all}]}],
                vector: [{loop: n, as: i, do: [{busy: scalar, cycles: 2 * i + half}, {busy: mte3, cycles: 1}, {barrier: all}]}]""".formatted(phases), "chip.frequency=1GHz");

        int nanos = 0;
        for (int i = 0; i < phases; i++) {
            int longest = 2 * i + 1 + 1;
            for (int core = 0; core < 5; core++) {
                longest = Math.max(longest, 10 * ((core + i) % 7));
            }
            nanos += longest;
        }
        assertThat(1000 * kernel.timeUs()).isCloseTo(nanos, within(1e-6));
    }

    @Test
    void scalarWorkHoldsUpAllThatIsIssuedAfterIt() {
        String keys = "cube: [{busy: cube, time: 1us}, {busy: %s, time: 3us}, {busy: mte1, time: 2us}]";

        assertThat(program(keys.formatted("scalar")).timeUs()).isEqualTo(5);
        assertThat(program(keys.formatted("mte2")).timeUs()).isEqualTo(3);
    }

    /** A register has 64 lanes, and Vector takes two steps in a cycle. */
    @Test
    void aFunctionMayBeTheUsersOwnAndMayWorkByRows() {
        String keys = "vector: [{compute: {name: mine, arithmetic: 6, reductions: %d}, %s, dtype: fp32}]";
        double flat = program(keys.formatted(2, "elements: 6400"), ROUND).timeUs();
        double rows = program(keys.formatted(0, "m: 100, n: 33"), ROUND).timeUs();
        double once = program(keys.formatted(1, "m: 100, n: 64"), ROUND).timeUs();
        double twice = program(keys.formatted(2, "m: 100, n: 64"), ROUND).timeUs();

        assertThat(1000 * flat).isCloseTo(100 * 6 / 2, within(1e-6));
        assertThat(rows).isEqualTo(flat);
        assertThat(twice - once).isPositive().isCloseTo(once - flat, within(1e-9));
    }

    @Test
    void aFixedTimeNeedsOneKey() {
        assertThat(program("time: 125us").timeUs()).isEqualTo(125);
    }

    @Test
    void aWaitWithNoSetNamesCorePipeInstructionAndFlag() {
        String yaml = """
                kernels:
                  - op: program
                    cores: 1
                    flags: {ready: {from: mte1, to: cube}}
                    cube:
                      - wait: ready
                      - mmad: 16x16x16
                """;

        assertThatThrownBy(() -> Scenarios.run(yaml))
                .isInstanceOf(DeadlockException.class)
                .hasMessageContainingAll(
                        "core0.cubecore0",
                        "pipe cube",
                        "mmad 16x16x16 at line 7",
                        "ready (wait at line 6; too few sets: 0 for 1)");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "cube: [{wait: f}]",
                "cube: [{loop: 40, do: [{wait: f}]}, {loop: 40, do: [{set: f}]}]",
                "cube: [{loop: 1e7, do: [{set: f}]}, {loop: 1e7, do: [{wait: f}]}]"
            })
    void unbalancedFlagsDeadlock(String instructions) {
        assertThatThrownBy(() -> program("cores: 1, flags: {f: {from: mte1, to: cube}}, " + instructions))
                .isInstanceOf(DeadlockException.class);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "op: program, time: 0",
                "op: program, vector: [{loop: 0, do: [{busy: vector, time: 1s}]}]",
                "op: copy, to: l2, bytes: 1MiB, first_bytes: 0",
                "op: copy, m: 64, n: 64, tile_rows: 8, first_bytes: 0"
            })
    void workOfNoSizeEndsInAnInstant(String keys) {
        assertThat(Scenarios.kernel(keys).timeUs()).isPositive().isLessThan(1e-5);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "cube: [{loop: 16, do: [{set: f}]}] | 16 of its sets are never waited for",
                "cube: [{loop: 1e6, do: [{busy: cube, time: 100000s}]}] | more than the limit of ten days",
                "cube: [{loop: 1e9, do: [{loop: 1e9, do: [{loop: 0, do: [{set: f}]}]}]}] | past the limit",
                "cube: [{load: a, bytes: 0}] | bytes: must be from 1 B",
                "cube: [{load: a, bytes: 1MiB}] | L1 overflows with this tile",
                "cube: [{load: a, m: 4, n: 4}] | a is sized by bytes",
                "cube: [{load: x, bytes: 4}] | 'x' is not under 'tensors'",
                "cube: [{load: a, bytes: 4, tile: 2 * i}] | expected a number or one of core, cores, half, not 'i'",
                "cube: [{load: a, bytes: 4, tile: (core}] | expected ')' at the end",
                "cube: [{load: a, bytes: 4, tile: 1 / core}] | divides by zero",
                "cube: [{laod: a}] | unknown instruction 'laod'",
                "cube: [{set: f, wait: f}] | wait: is in one item with set; start each instruction with '- '",
                "cube: [barrier] | barrier: needs a value",
                "cube: [{mmad: {m: 16, n: 16, k: 16}}] | expected MxNxK",
                "cube: [{mmad: 128x512x128}] | L0B overflows with B: it needs 128 KiB",
                "cube: [{mmad: 0x16x16}] | expected MxNxK",
                "cube: [{loop: 2, do: []}] | expected a list of instructions",
                "cube: [{loop: 2, as: core, do: [{set: f}]}] | is a variable already",
                "cube: [{when: core, do: [{barrier: all}]}], vector: [{barrier: all}] | some cores reach 1 and others 0",
                "cube: [{barrier: cube}] | unknown value 'cube'",
                "cube: [{mmad: 16x16x16, unit_flag: true}] | 1 MMADs have it, and 0 instructions of fixpipe",
                "cube: [{copy: l0a, bytes: 1, unit_flag: true}] | only cube and fixpipe have one",
                "vector: [{set: f}] | the vector core's is vector_mte2",
                "vector: [{mmad: 16x16x16}] | a pipe of the cube core",
                "name: empty | a program has either a time, or instructions"
            })
    void refuses(String keys, String cause) {
        assertThatThrownBy(() -> program("cores: 1, tensors: {a: 4MiB}, flags: {f: {from: mte2, to: cube}}, " + keys))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(cause);
    }

    @Test
    void the910BHasNoCopyFromL0cToUb() {
        assertThatThrownBy(() -> program("cube: [{copy: ub, bytes: 1KiB}]", "chip=Ascend910B2"))
                .hasMessageContaining("no path between its cube and vector cores");
    }

    @Test
    void aNamedTensorCarriesOverFromAnotherKernel() {
        Result result = Scenarios.run("""
                kernels:
                  - {op: copy, to: l2, bytes: 1MiB, tensor_a: table}
                  - op: program
                    tensors: {T: {bytes: 1MiB, name: table}, Fresh: 1MiB}
                    bypass: Fresh
                    vector: [{load: T, bytes: 16KiB}, {load: Fresh, bytes: 1KiB, tile: 0}]
                """);

        assertThat(result.streams().get(0).kernels().get(1).bytes(Channel.HBM_READ))
                .isEqualTo(64 * 1024);
    }

    @Test
    void oneTinyLoadDoesNotPushItsTensorOutOfL2() {
        KernelResult twice = program("""
                cores: 1, tensors: {a: 32MiB},
                cube: [{load: a, bytes: 32, tile: 0}, {loop: 512, as: i, do: [{load: a, bytes: 128KiB, tile: i}]}]""");
        assertThat(twice.bytes(Channel.HBM_READ)).isEqualTo(32 << 20);
    }
}
