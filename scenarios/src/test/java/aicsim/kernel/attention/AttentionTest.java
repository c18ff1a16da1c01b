package aicsim.kernel.attention;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import aicsim.Scenarios;
import aicsim.hardware.Ints;
import aicsim.hardware.chip.Chip;
import aicsim.hardware.chip.Figure;
import aicsim.hardware.chip.Presets;
import aicsim.hardware.memory.Channel;
import aicsim.input.Documents;
import aicsim.input.Fields;
import aicsim.input.InputException;
import aicsim.kernel.Pasted;
import aicsim.kernel.Target;
import aicsim.result.KernelResult;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AttentionTest {
    private static KernelResult attention(String keys, String... settings) {
        return Scenarios.kernel("op: attention, " + keys, settings);
    }

    @Test
    void prefillKeepsCubeBusyAndSerialStagesDoNot() {
        String keys = "heads: 1, q_len: 4608, kv_len: 8192, head_dim: 128";
        double floorUs = 36 * 64 * 2 * 512 / 36 / 1650.0;

        assertThat(attention(keys).timeUs()).isBetween(floorUs, 1.05 * floorUs);
        assertThat(attention(keys + ", lookahead: 0").timeUs()).isGreaterThan(1.7 * floorUs);
        assertThat(attention(keys + ", strategy: via_gm").timeUs()).isGreaterThan(1.3 * floorUs);
    }

    @Test
    void aCausalMaskSkipsTheBlocksAboveTheDiagonal() {
        String keys = "heads: 2, q_len: 4608, head_dim: 128, causal: ";
        KernelResult causal = attention(keys + true);

        assertThat(causal.macs()).isEqualTo(2 * (36 * 37 / 2) * 128.0 * 128 * 256);
        assertThat(causal.cubeFlops()).isEqualTo(2 * 2 * (4608 * 4609 / 2) * 256.0);
        assertThat(causal.timeUs() / attention(keys + false).timeUs()).isBetween(0.5, 0.56);
    }

    @Test
    void decodeReadsTheCacheOncePerKvHeadAtTheRateOfHbm() {
        KernelResult decode = attention("batch: 9, heads: 32, kv_heads: 8, q_len: 1, kv_len: 8192, head_dim: 128");
        double cache = 9 * 8 * 8192 * 256 * 2.0;

        assertThat(decode.bytes(Channel.L2_READ)).isEqualTo(cache + 9 * 32 * 128 * 2);
        assertThat(decode.timeUs()).isBetween(cache / 4e6, 1.05 * cache / 4e6);
        assertThat(decode.bottleneck().bound()).isEqualTo("hbm");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Ascend950DT", "Ascend910B2"})
    void latentValuesComeWithTheKeys(String chip) {
        KernelResult decode = attention(
                "batch: 4, heads: 128, kv_heads: 1, q_len: 1, kv_len: 4096, head_dim: 576, v_head_dim: 512",
                "chip=" + chip);

        assertThat(decode.bytes(Channel.HBM_READ)).isEqualTo(4 * (4096 + 128) * 576 * 2);
        assertThat(decode.macs()).isEqualTo(4 * 128 * 4096 * (576 + 512.0));
    }

    @Test
    void splittingTheKeysPutsIdleCoresToWork() {
        String keys = "heads: 8, kv_heads: 2, q_len: 1, kv_len: 65536, head_dim: 128";
        KernelResult split = attention(keys);

        assertThat(split.description().tiling()).containsEntry("split_kv", 18);
        assertThat(split.description().reason()).contains("only 2 of 36 cores");
        assertThat(split.timeUs()).isLessThan(attention(keys + ", split_kv: 1").timeUs() / 8);
    }

    @Test
    void decodeSplitsTheKeysToEvenOutAPartlyFilledRound() {
        String keys = "batch: 5, heads: 32, kv_heads: 8, q_len: 1, kv_len: 32768, head_dim: 128";
        double cacheUs = 5 * 8 * 32768 * 256 * 2 / 4e6;
        KernelResult split = attention(keys);

        assertThat(split.description().reason()).contains("only 4 of 36 cores in the last round");
        assertThat(split.timeUs()).isBetween(cacheUs, 1.06 * cacheUs);
        assertThat(attention(keys + ", split_kv: 1").timeUs()).isGreaterThan(1.3 * cacheUs);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "kv_heads: 3 | Ascend950DT | 3 does not divide the 8 heads",
                "kv_len: 100, causal: true | Ascend950DT | must be at least q_len",
                "block_q: 256, block_kv: 128 | Ascend950DT | UB overflows with blocks of 256 queries and 128 keys: it needs 384 KiB",
                "block_kv: 1024 | Ascend950DT | L1 overflows",
                "strategy: on_chip | Ascend910B2 | no path between its cube and vector cores",
                "dtype: fp8 | Ascend910B2 | has no fp8",
                "dtype: mxfp4 | Ascend950DT | not modelled",
                "batch: 1e9 | Ascend950DT | past the limit"
            })
    void refuses(String keys, String chip, String cause) {
        assertThatThrownBy(() -> attention("heads: 8, q_len: 512, head_dim: 128, " + keys, "chip=" + chip))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(cause);
    }

    @Property(seed = "1", tries = 200)
    void raggedShapesRunToTheEndAndDoAllTheirWork(
            @ForAll Random random, @ForAll @IntRange(min = 1, max = 64) int cores, @ForAll boolean on950) {
        String[] chip = {"chip=" + (on950 ? "Ascend950PR" : "Ascend910B2"), "chip.cores=" + cores};
        String keys = raggedKeys(random);
        String tiling = random.nextBoolean() ? "" : oddTiling(random);
        AttentionShape shape = AttentionShape.read(fields(keys), Presets.get("Ascend950PR"));
        KernelResult kernel = attention(keys + tiling + ", bypass: c", chip);
        double outputs = (double) shape.batch() * shape.heads() * shape.queries() * shape.valueDim();
        double unmasked = outputs / shape.valueDim() * shape.keys() * (shape.headDim() + shape.valueDim());

        assertThat(kernel.bytes(Channel.HBM_WRITE)).isEqualTo(2 * outputs);
        assertThat(kernel.macs()).isBetween(shape.causal() ? kernel.cubeFlops() / 2 : unmasked, unmasked);
        assertThat(attention(keys + Pasted.tiling(kernel), chip).timeUs()).isEqualTo(kernel.timeUs());
    }

    @Property(seed = "1", tries = 200)
    void everyQueryMeetsEachOfItsKeysOnceInStepsThatFitL0(
            @ForAll Random random, @ForAll @IntRange(min = 1, max = 64) int cores, @ForAll boolean on950) {
        Chip chip = Presets.get(on950 ? "Ascend950PR" : "Ascend910B2");
        Fields keys = fields(raggedKeys(random) + (random.nextBoolean() ? "" : oddTiling(random)));
        AttentionShape shape = AttentionShape.read(keys, chip);
        AttentionTiling tiling = new AttentionTiler(keys, new Target(chip, cores), shape).choose();
        Map<Long, BitSet> seen = new HashMap<>();
        for (int core = 0; core < cores; core++) {
            new KeyBlocks(tiling, core, cores).forEachRemaining(block -> {
                for (int row = 0; row < block.tile().rows(); row++) {
                    long query =
                            block.tile().plane() * shape.rows() + block.tile().row() + row;
                    BitSet met = seen.computeIfAbsent(query, unseen -> new BitSet());
                    assertThat(met.get(block.key(), block.key() + block.keys()).isEmpty())
                            .isTrue();
                    met.set(block.key(), block.key() + block.keys());
                }
            });
        }

        assertThat(seen).hasSize(shape.batch() * shape.heads() * shape.queries());
        seen.forEach((query, met) -> {
            long token = query % shape.rows() / (shape.heads() / shape.kvHeads());
            long needed = shape.causal() ? shape.keys() - shape.queries() + token + 1 : shape.keys();
            assertThat((long) met.nextClearBit(0)).isBetween(needed, (long) shape.keys());
        });
        L0Steps steps = L0Steps.of(tiling, chip);
        long rows = Ints.up(tiling.blockQ(), 16);
        long columns = Ints.up(steps.widestPiece(), 16);
        long stepBytes = 2L * tiling.l0Slots() * steps.depth(steps.widestPiece());
        assertThat(rows * stepBytes).isBetween(1L, 65_536L);
        assertThat(columns * stepBytes).isBetween(1L, 65_536L);
        assertThat(4 * rows * columns * steps.l0cSlots()).isBetween(1L, chip.bytes(Figure.L0C_SIZE));
    }

    private static Fields fields(String keys) {
        return Documents.yaml("test.yaml", "{" + keys + "}").asFields();
    }

    private static String raggedKeys(Random random) {
        int kvHeads = random.nextInt(1, 4);
        int queries = random.nextBoolean() ? 1 : random.nextInt(1, 150);
        return "batch: %d, heads: %d, kv_heads: %d, q_len: %d, kv_len: %d, head_dim: %d, v_head_dim: %d, causal: %b"
                .formatted(
                        random.nextInt(1, 3),
                        kvHeads * random.nextInt(1, 4),
                        kvHeads,
                        queries,
                        queries + random.nextInt(600),
                        random.nextInt(1, 600),
                        random.nextInt(1, 520),
                        random.nextBoolean());
    }

    private static String oddTiling(Random random) {
        return ", block_kv: %d, split_kv: %d, lookahead: %d, l1_buffers: %d, l0_buffers: %d, ub_buffers: %d"
                .formatted(
                        random.nextInt(20, 64),
                        random.nextInt(1, 9),
                        random.nextInt(4),
                        random.nextInt(1, 3),
                        random.nextInt(1, 4),
                        random.nextInt(1, 3));
    }
}
