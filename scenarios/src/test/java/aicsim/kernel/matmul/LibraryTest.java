package aicsim.kernel.matmul;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import aicsim.Scenarios;
import aicsim.input.InputException;
import aicsim.kernel.matmul.spec.Tiling;
import aicsim.kernel.matmul.work.Job;
import aicsim.scenario.Scenario;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LibraryTest {
    static Matmul plan(String chip, String keys) {
        Scenario scenario = Scenarios.ofKernel(keys, "chip=" + chip);
        return (Matmul) scenario.streams().get(0).kernels().get(0).largest();
    }

    /** The vectors are those of ops-nn, tests/ut/op_host/test_matmul_v3_tiling.cpp. */
    @ParameterizedTest
    @CsvSource(textBlock = """
                    # m, n, k,         trans_b, strategy, base,     l1 K, K part, cores, bypass
                    4096, 1280, 8192,  true,  stream_k,  256x256x64, 256,  4096,  32, none
                    4,    1280, 8192,  true,  stream_k,  16x256x64,  256,  1366,  30, none
                    523,  246,  10866, false, stream_k,  176x256x64, 256,  1087,  30, none
                    304,  3152, 112,   true,  plain,     160x208x64, 256,  112,   32, none
                    560,  80,   953,   true,  plain,     64x32x256,  1024, 953,   27, none
                    4,    32000, 8192, true,  full_load, 16x336x32,  128,  8192,  32, b
                    """)
    void choosesAsInTheVendorsOwnTests(
            int m,
            int n,
            int k,
            boolean transB,
            String strategy,
            String base,
            int l1K,
            int part,
            int cores,
            String bypass) {
        Matmul matmul =
                plan("Ascend950PR", "dtype: fp16, m: " + m + ", n: " + n + ", k: " + k + ", trans_b: " + transB);
        Tiling tiling = matmul.tiling();

        assertThat(tiling.baseM() + "x" + tiling.baseN() + "x" + tiling.baseK()).isEqualTo(base);
        assertThat(tiling.keys().toPlain())
                .containsAllEntriesOf(Map.of("strategy", strategy, "l1_ka", l1K, "l1_kb", l1K, "bypass", bypass));
        assertThat(matmul.cores()).isEqualTo(cores);
        assertThat(matmul.schedule().work().jobsOf(0, 1))
                .toIterable()
                .filteredOn(job -> job.isPartial() == (part < k))
                .extracting(Job::depth)
                .startsWith(part);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    Ascend950PR | m: 4096, n: 4096, k: 4096                    | base_m=256 base_n=256 base_k=64 l1_ka=256 order=sliding_window tail_split=true unit_flag=true
                    Ascend950PR | m: 32000, n: 16, k: 2048, trans_b: true      | strategy=full_load full_load=b
                    Ascend950PR | m: 8192, n: 1001, k: 128                     | store_via=ub unit_flag=false
                    Ascend950PR | m: 8192, n: 1024, k: 128                     | store_via=fixpipe
                    Ascend950PR | m: 16, n: 32768, k: 8192, l2: warm           | bypass=none
                    Ascend950PR | m: 256, n: 256, k: 3840                      | strategy=plain
                    Ascend950PR | m: 256, n: 256, k: 4096                      | strategy=stream_k split_k=32
                    Ascend950PR | m: 256, n: 256, k: 4096, batch: 4            | strategy=stream_k split_k=8
                    Ascend950PR | m: 8, n: 16, k: 64, batch: 128               | strategy=merge_batch l0_batch=4
                    Ascend950PR | m: 8, n: 16, k: 64, batch: 127               | strategy=iter_batch
                    Ascend950PR | m: 32, n: 16, k: 64, batch: 128              | strategy=iter_batch l1_batch=4
                    Ascend950PR | m: 64, n: 64, k: 64, batch: 1024             | strategy=iter_batch l1_batch=8
                    Ascend950PR | m: 64, n: 64, k: 64, batch: 32               | strategy=plain tail_split=false
                    Ascend950PR | m: 64, n: 4096, k: 1024, batch: 8, broadcast: a | strategy=full_load full_load=a
                    Ascend950PR | group_list: 8 0 8, n: 512, k: 512            | strategy=grouped
                    Ascend910B2 | m: 4096, n: 4096, k: 4096                    | base_m=128 base_n=256 base_k=64 l1_ka=512 l1_kb=256 order=super_tiles super_m=4 super_n=6
                    Ascend910B2 | m: 16, n: 16384, k: 4096                     | strategy=plain
                    Ascend910B2 | m: 16, n: 256, k: 4096, dtype: fp32, trans_b: true | full_load=a base_m=16 base_n=16 base_k=256
                    Ascend910B2 | m: 65536, n: 240, k: 256, format_b: nz       | strategy=plain
                    Ascend910B2 | m: 4096, n: 5120, k: 16384, trans_b: true    | strategy=single_core_split_k base_m=128 base_n=128 base_k=128 l1_ka=384 l1_kb=384 block_m=352 block_n=2560
                    Ascend910B3 | m: 4096, n: 5120, k: 16384, trans_b: true    | strategy=plain
                    Ascend910B2 | m: 4096, n: 4096, k: 27392                   | strategy=single_core_split_k
                    Ascend910B2 | m: 1024, n: 1024, k: 30720                   | strategy=plain
                    Ascend910B2 | m: 32, n: 10240, k: 1280                     | base_m=32 base_n=512 base_k=32
                    Ascend910B2 | m: 32, n: 6144, k: 1280                      | base_n=256
                    Ascend950PR | group_list: 8 8, n: 512, k: 512, dtype: int8, dtype_out: int8, epilogue: swiglu | store_via=workspace
                    Ascend910B2 | m: 4096, n: 4096, k: 27264                   | strategy=plain
                    Ascend910B2 | m: 4096, n: 4096, k: 27392, l1_buffers: 2    | strategy=plain
                    Ascend910B2 | m: 16, n: 1024, k: 16384, trans_b: true      | strategy=plain
                    Ascend910B2 | m: 256, n: 256, k: 16384, trans_b: true      | strategy=plain
                    Ascend910B2 | m: 256, n: 256, k: 1024, trans_a: true       | strategy=split_k
                    Ascend910B2 | m: 128, n: 256, k: 16384, dtype: int8        | strategy=plain
                    Ascend910B2 | m: 16, n: 4096, k: 4000, dtype: int8, trans_b: true | nd2nz=none
                    Ascend910B2 | m: 9, n: 6144, k: 3072, dtype: int8, format_b: nz | base_m=16 base_n=256 store_via=workspace bypass=b
                    Ascend910B2 | m: 512, n: 512, k: 512, dtype: int8, dtype_out: fp16 | store_via=fixpipe bypass=none
                    Ascend910B2 | m: 1000, n: 1000, k: 1000, dtype: fp32       | nd2nz=none
                    Ascend910B2 | m: 4096, n: 16384, k: 6656                   | nd2nz=b
                    Ascend910B2 | m: 65536, n: 256, k: 256                     | strategy=full_load full_load=b
                    Ascend910B2 | m: 128, n: 256, k: 16384                     | strategy=split_k split_k=12
                    Ascend910B2 | m: 1024, n: 1000, k: 1024                    | nd2nz=b
                    Ascend910B2 | m: 1024, n: 1024, k: 1000                    | nd2nz=a
                    Ascend910B2 | m: 1024, n: 192, k: 96                       | nd2nz=none
                    Ascend910B2 | m: 1024, n: 1000, k: 1024, format_b: nz      | nd2nz=none
                    """)
    void eachRuleAppliesWhereItShould(String chip, String keys, String expected) {
        assertThat(plan(chip, keys).tiling().keys().toPlain().entrySet())
                .map(Object::toString)
                .contains(expected.split(" ", -1));
    }

    @Test
    void on910BAShortLastRoundIsFilledByANarrowerTile() {
        Matmul matmul = plan("Ascend910B2", "m: 1024, n: 1024, k: 8192, trans_b: true");

        assertThat(matmul.schedule().work().shares()).isEqualTo(2 * 24);
    }

    @Test
    void on910BTheSuperTilesOfALargeMatmulFitInL2() {
        Map<String, Object> keys =
                plan("Ascend910B2", "m: 8192, n: 8192, k: 8192").tiling().keys().toPlain();
        long rows = 128L * (int) keys.get("super_m");
        long columns = 256L * (int) keys.get("super_n");

        assertThat(2 * ((rows + columns) * 8192 + rows * columns)).isBetween(50L << 20, 100L << 20);
    }

    @Property(seed = "1", tries = 400)
    void anyShapeGetsATilingThatFitsOrIsRefusedForItsWork(@ForAll long seed) {
        Random random = new Random(seed * 0x9E3779B97F4A7C15L);
        StringBuilder keys =
                new StringBuilder("trans_a: " + random.nextBoolean() + ", trans_b: " + random.nextBoolean());
        for (String size : new String[] {"m", "n", "k", "batch"}) {
            double digits = random.nextDouble() * new double[] {0, 2, 4, 9}[random.nextInt(4)];
            keys.append(", " + size + ": " + (int) Math.pow(10, digits));
        }
        keys.append(new String[] {"", ", dtype: fp32", ", dtype: int8, epilogue: dequant", ", dtype_b: int4"}
                [random.nextInt(4)]);
        String chip = random.nextBoolean() ? "Ascend950DT" : "Ascend910B3";
        try {
            assertThat(plan(chip, keys.toString()).footprint().fits()).isTrue();
        } catch (InputException refusal) {
            assertThat(refusal).as("%s %s", chip, keys).hasMessageContaining("past the limit");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "m: 1e9, n: 1e9, k: 1e9",
                "m: 1e9, n: 1e9, k: 1e9, batch: 1e9",
                "m: 1e9, n: 1e9, k: 1e9, batch: 1e9, strategy: stream_k",
                "m: 1e9, n: 1e9, k: 1e9, batch: 1e9, base_m: 1, base_n: 1, tail_split: true",
                "m: 1e9, n: 1e9, k: 1e9, order: blocks, block_m: 1, block_n: 1",
                "m: 1e9, n: 1e9, k: 999999999, dtype_b: int8, epilogue: gelu",
                "m: 64, n: 64, k: 1024, batch: 1e9",
                "m: 1e9, n: 1e9, k: 1e9, group_list: {experts: 65536}"
            })
    void aHugeShapeIsRefusedForItsWork(String keys) {
        for (String chip : new String[] {"Ascend950PR", "Ascend910B2"}) {
            assertThatThrownBy(() -> plan(chip, keys))
                    .isInstanceOf(InputException.class)
                    .hasMessageContaining("past the limit");
        }
    }
}
