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
import aicsim.result.Result;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class VectorKernelTest {
    private static final double CYCLE_US = 1 / 1650.0;
    private static final String[] FREE_MEMORY = {"chip.bw_l2=1e18", "chip.bw_hbm=1e18"};

    private static KernelResult vector(String keys, String... settings) {
        return Scenarios.kernel("op: vector, " + keys, settings);
    }

    @Test
    void aLargeAddTakesTheTimeOfItsBytesOnHbm() {
        KernelResult add = vector("fn: add, m: 8192, n: 8192, dtype: fp16, bypass: a b c");

        assertThat(add.timeUs()).isCloseTo(3 * 2.0 * 8192 * 8192 / 4e6, withinPercentage(2));
        assertThat(add.bottleneck().bound()).isEqualTo("hbm");
        assertThat(add.units()).hasSize(72);
    }

    @Test
    void withFreeMemoryAnAddDoesOneRegisterPerCycle() {
        KernelResult add = vector("fn: add, m: 1024, n: 1024, dtype: fp16, vector_cores: 1", FREE_MEMORY);

        assertThat(add.timeUs()).isCloseTo(1024 * 1024 / 128.0 * CYCLE_US, withinPercentage(0.1));
    }

    @Test
    void twoSlotsHideComputingBehindLoading() {
        String keys = "fn: gelu, m: 100, n: 8192, dtype: fp32, vector_cores: 1, tile_elements: 8192, ub_buffers: ";
        double load = 8192 * 4 / (7.5e6 / 36);
        double compute = 8192 * (5 / 64.0 + 2 / 16.0) / 2 * CYCLE_US;

        assertThat(vector(keys + 2).timeUs()).isCloseTo(2 * load + 100 * compute, withinPercentage(0.01));
        assertThat(vector(keys + 1).timeUs()).isCloseTo(100 * (load + compute) + load, withinPercentage(0.01));
    }

    @Test
    void aRowLongerThanUbIsReadTwiceButFetchedOnce() {
        KernelResult softmax = vector("fn: softmax, m: 8, n: 200000, dtype: fp32");

        assertThat(softmax.bytes(Channel.L2_READ)).isEqualTo(2 * 8 * 200_000 * 4);
        assertThat(softmax.bytes(Channel.HBM_READ)).isEqualTo(8 * 200_000 * 4);
        assertThat(softmax.description().reason()).contains("read twice");
    }

    @Test
    void aShortRowStillTakesARegisterAndAReduction() {
        KernelResult norm = vector("fn: rms_norm, m: 10000, n: 2, dtype: fp32, vector_cores: 1", FREE_MEMORY);

        assertThat(norm.timeUs()).isCloseTo(10_000 * (4 / 2.0 + 7) * CYCLE_US, withinPercentage(0.1));
    }

    @Test
    void unfusedStepsUseOneIssuePort() {
        KernelResult gelu =
                vector("fn: gelu, m: 1024, n: 1024, dtype: fp32, vector_cores: 1, fused: false", FREE_MEMORY);

        assertThat(gelu.timeUs()).isCloseTo(1024 * 1024 * (5 / 64.0 + 2 / 16.0) * CYCLE_US, withinPercentage(0.1));
    }

    @Test
    void softmaxAlongMNeedsNoReductionAcrossLanes() {
        String keys = "fn: softmax, batch: 10, m: 100, n: 640, axis: m, dtype: fp32, vector_cores: 1";

        assertThat(vector(keys, FREE_MEMORY).timeUs())
                .isCloseTo(10 * 100 * 640 * (4 / 64.0 + 1 / 16.0) / 2 * CYCLE_US, withinPercentage(0.1));
    }

    @Property(seed = "1", tries = 60)
    void softmaxAlongEitherAxisMovesEachElementOnce(
            @ForAll @IntRange(min = 1, max = 5) int batch,
            @ForAll @IntRange(min = 1, max = 5000) int m,
            @ForAll @IntRange(min = 1, max = 700) int n,
            @ForAll VectorShape.Axis axis) {
        String keys = "fn: softmax, batch: " + batch + ", m: " + m + ", n: " + n + ", axis: " + axis;
        KernelResult chosen = vector(keys);

        assertThat(chosen.bytes(Channel.HBM_READ)).isEqualTo(2.0 * batch * m * n);
        assertThat(chosen.bytes(Channel.L2_WRITE)).isEqualTo(2.0 * batch * m * n);
        assertThat(vector(keys + Pasted.tiling(chosen)).timeUs()).isEqualTo(chosen.timeUs());
    }

    @Test
    void swigluFindsInL2WhatTheMatmulBeforeItWrote() {
        Result result = Scenarios.run("""
                kernels:
                  - {m: 512, n: 2048, k: 256, base_m: 128, base_n: 128, tensor_c: gate_up}
                  - {op: vector, fn: swi_glu, m: 512, n: 1024, tensor_a: gate_up}
                """);

        assertThat(result.streams().get(0).kernels().get(1).bytes(Channel.HBM_READ))
                .isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"quant", "quantisation", "Quantize", "dynamic_quant"})
    void quantisationHasSeveralNames(String name) {
        assertThat(vector("m: 4, n: 64, fn: " + name).description().summary()).isEqualTo("quant 4x64 bf16 to int8");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "fn: add, m: 8192, n: 8192, tile_elements: 32768 | (393216 bytes), and 248 KiB (253952 bytes) are available",
                "fn: gelu, m: 1, n: 1, tensor_b: x | gelu has one input",
                "fn: gleu, m: 1, n: 1 | unknown value 'gleu'",
                "fn: rms_norm, m: 8, n: 8, axis: m | can run along m, as softmax does",
                "fn: add, batch: 1e9, m: 1e6, n: 1e6 | batch x m x n is past the limit",
                "fn: add, m: 0, n: 1 | m: must be at least 1",
                "fn: add, m: 1e9, n: 1e9 | past the limit"
            })
    void refuses(String keys, String cause) {
        assertThatThrownBy(() -> vector(keys))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(cause);
    }

    @Provide
    Arbitrary<VectorFunction> plainFunctions() {
        return Arbitraries.of("add mul relu cast sigmoid gelu swiglu softmax rms_norm".split(" "))
                .map(VectorFunction::named);
    }

    @Property(seed = "1", tries = 150)
    void everyOutputIsWrittenOnceAndTheTilingPastesBack(
            @ForAll("plainFunctions") VectorFunction function,
            @ForAll @IntRange(min = 1, max = 90) int m,
            @ForAll @IntRange(min = 1, max = 70_000) int n,
            @ForAll @IntRange(min = 1, max = 64) int cores,
            @ForAll boolean on950) {
        String keys = "fn: " + function + ", m: " + m + ", n: " + n + ", dtype: fp16, dtype_out: fp32";
        String[] chip = {"chip=" + (on950 ? "Ascend950PR" : "Ascend910B2"), "chip.cores=" + cores};
        KernelResult chosen = vector(keys, chip);

        assertThat(chosen.bytes(Channel.L2_WRITE)).isEqualTo(4.0 * m * n);
        assertThat(chosen.bytes(Channel.HBM_READ))
                .isEqualTo(2.0 * n * (m * function.inputs() + (function.equals(VectorFunction.RMS_NORM) ? 1 : 0)));
        assertThat(vector(keys + Pasted.tiling(chosen), chip).timeUs()).isEqualTo(chosen.timeUs());
    }
}
