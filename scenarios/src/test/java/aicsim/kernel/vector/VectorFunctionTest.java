package aicsim.kernel.vector;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import aicsim.Scenarios;
import aicsim.hardware.memory.Channel;
import aicsim.input.InputException;
import aicsim.kernel.Pasted;
import aicsim.kernel.VectorFunction;
import aicsim.result.KernelResult;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The table of functions, and a scenario's own: what each reads, writes and computes. */
class VectorFunctionTest {
    private static KernelResult vector(String keys, String... settings) {
        return Scenarios.kernel("op: vector, " + keys, settings);
    }

    /** The bytes for each element, column and row follow from the operator's definition. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    # function               | read for each element, column, row | written for each element, row
                    layer_norm               | 2 | 4 | 0   | 2 | 0
                    add_rms_norm             | 4 | 2 | 0   | 4 | 0
                    add_rms_norm_quant       | 4 | 2 | 0   | 3 | 4
                    quant                    | 2 | 0 | 0   | 1 | 4
                    static_quant             | 2 | 4 | 0   | 1 | 0
                    dequant                  | 4 | 4 | 4   | 2 | 0
                    swiglu_quant             | 4 | 0 | 0   | 1 | 4
                    dequant_swiglu_quant     | 8 | 8 | 4   | 1 | 4
                    rope                     | 2 | 0 | 512 | 2 | 0
                    rope, head_dim: 64       | 2 | 0 | 256 | 2 | 0
                    moe_gating_topk          | 4 | 4 | 0   | 4 | 8
                    add, input_b: row        | 2 | 2 | 0   | 2 | 0
                    mul, input_b: column     | 2 | 0 | 2   | 2 | 0
                    add, input_b: whole fp32 | 6 | 0 | 0   | 2 | 0
                    """)
    void movesItsOperands(String fn, int read, int readByColumn, int readByRow, int written, int writtenByRow) {
        int m = 384;
        int n = 1024;
        KernelResult kernel = vector("m: " + m + ", n: " + n + ", fn: " + fn);

        assertThat(kernel.bytes(Channel.HBM_READ)).isEqualTo(read * m * n + readByColumn * n + readByRow * m);
        assertThat(kernel.bytes(Channel.L2_WRITE)).isEqualTo(written * m * n + writtenByRow * m);
    }

    @Test
    void eachCoreLoadsABroadcastRowOnce() {
        KernelResult bias = vector("fn: add, input_b: row, m: 6000, n: 1024, vector_cores: 6");

        assertThat(bias.bytes(Channel.L2_READ)).isEqualTo(2 * 1024 * (6000 + 6));
    }

    @Test
    void aFunctionOfOnesOwnTakesTheTimeOfItsSteps() {
        KernelResult own = vector(
                "fn: {name: mine, arithmetic: 12, transcendental: 3}, m: 1024, n: 1024, dtype: fp32, vector_cores: 1",
                "chip.bw_l2=1e18",
                "chip.bw_hbm=1e18");

        assertThat(own.description().summary()).isEqualTo("mine 1024x1024 fp32");
        assertThat(own.timeUs()).isCloseTo(1024 * 1024 * (12 / 64.0 + 3 / 16.0) / 2 / 1650, withinPercentage(0.1));
    }

    @Test
    void aDefinitionLikeARowOfTheTableRunsLikeIt() {
        String norm = "{inputs: {a: whole, b: row, bias: row}, arithmetic: 7, reductions: 2}";

        assertThat(vector("m: 500, n: 3000, fn: " + norm).timeUs())
                .isEqualTo(vector("m: 500, n: 3000, fn: layer_norm").timeUs());
    }

    @Test
    void aReductionThatWritesNoRowsReadsLongOnesOnce() {
        KernelResult sum = vector("fn: {outputs: {c: column fp32}, arithmetic: 1, reductions: 1}, m: 8, n: 400000");

        assertThat(sum.bytes(Channel.L2_READ)).isEqualTo(2 * 8 * 400_000);
        assertThat(sum.bytes(Channel.L2_WRITE)).isEqualTo(4 * 8);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "{name: softmax} | softmax is built in",
                "{name: 'My Op'} | small letters, digits",
                "{arithmetics: 3} | arithmetics",
                "{fitted: [cost]} | fitted",
                "{inputs: {a: diagonal}} | diagonal",
                "{outputs: {}} | writes at least one",
                "{inputs: {a: row}, outputs: {c: row}} | must be whole",
                "{inputs: {}, reductions: 1} | no rows to reduce",
                "{outputs: {c: whole, a: column}} | cannot take its place",
                "rope, head_dim: 96 | 1024 is no multiple of 96"
            })
    void refuses(String fn, String cause) {
        assertThatThrownBy(() -> vector("m: 8, n: 1024, fn: " + fn))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(cause);
    }

    @Provide
    Arbitrary<VectorFunction> functions() {
        return Arbitraries.of(VectorFunction.ALL);
    }

    @Property(seed = "1", tries = 200)
    void everyFunctionRunsAtAnySizeAndItsTilingPastesBack(
            @ForAll("functions") VectorFunction function,
            @ForAll @IntRange(min = 1, max = 120) int m,
            @ForAll @IntRange(min = 1, max = 70_000) int n,
            @ForAll boolean on950) {
        String keys = "fn: " + function + ", m: " + m + ", n: " + n;
        String[] chip = {"chip=" + (on950 ? "Ascend950PR" : "Ascend910B2"), "timing=calibrated"};
        KernelResult chosen = vector(keys, chip);

        assertThat(chosen.timeUs()).isGreaterThan(vector(keys, chip[0]).timeUs());
        assertThat(vector(keys + Pasted.tiling(chosen), chip).timeUs()).isEqualTo(chosen.timeUs());
    }
}
