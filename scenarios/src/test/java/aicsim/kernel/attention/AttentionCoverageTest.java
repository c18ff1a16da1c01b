package aicsim.kernel.attention;

import static org.assertj.core.api.Assertions.assertThat;

import aicsim.Scenarios;
import aicsim.hardware.Ints;
import aicsim.hardware.aicore.Rounds;
import aicsim.hardware.chip.Chip;
import aicsim.hardware.chip.Figure;
import aicsim.hardware.chip.Presets;
import aicsim.hardware.memory.Channel;
import aicsim.input.Documents;
import aicsim.input.Fields;
import aicsim.kernel.Pasted;
import aicsim.kernel.Target;
import aicsim.result.KernelResult;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

/** Whatever the batch, the mask and the tiling, attention does all of its work. */
class AttentionCoverageTest {
    /** The keys of a plane that one of its queries needs, among those of its sequence. */
    private record Need(int sequenceStart, int first, int end, int sequenceEnd) {}

    /** Unequal lengths are drawn in rising order of their keys, which is how they lie in memory. */
    private record Drawn(
            List<Integer> queries,
            List<Integer> keys,
            int kvHeads,
            int group,
            int headDim,
            int valueDim,
            boolean causal,
            int window) {
        static Drawn by(Random random) {
            List<Integer> queries = new ArrayList<>();
            List<Integer> keys = new ArrayList<>();
            boolean equal = random.nextBoolean();
            for (int index = random.nextInt(1, 4), before = 0; index > 0; index--) {
                boolean repeats = equal && before > 0;
                int fresh = random.nextBoolean() ? 1 : random.nextInt(1, 150);
                queries.add(repeats ? queries.get(0) : fresh);
                before = repeats ? before : Math.max(before + 1, fresh) + random.nextInt(400);
                keys.add(before);
            }
            boolean causal = random.nextBoolean();
            return new Drawn(
                    queries,
                    keys,
                    random.nextInt(1, 4),
                    random.nextInt(1, 4),
                    random.nextInt(1, 600),
                    random.nextInt(1, 520),
                    causal,
                    causal && random.nextBoolean() ? random.nextInt(1, 500) : 0);
        }

        String text() {
            return "q_lens: %s, kv_lens: %s, heads: %d, kv_heads: %d, head_dim: %d, v_head_dim: %d, causal: %b%s"
                    .formatted(
                            queries,
                            keys,
                            kvHeads * group,
                            kvHeads,
                            headDim,
                            valueDim,
                            causal,
                            window > 0 ? ", window: " + window : "");
        }

        int tokens() {
            return queries.stream().mapToInt(Integer::intValue).sum();
        }

        /** For each new token of the batch. */
        List<Need> needs() {
            boolean sharePlanes = keys.stream().distinct().count() > 1;
            List<Need> needs = new ArrayList<>();
            for (int sequence = 0, start = 0; sequence < keys.size(); sequence++) {
                int length = keys.get(sequence);
                for (int token = length - queries.get(sequence); token < length; token++) {
                    int first = window > 0 ? Math.max(0, token + 1 - window) : 0;
                    needs.add(new Need(start, start + first, start + (causal ? token + 1 : length), start + length));
                }
                start += sharePlanes ? length : 0;
            }
            return needs;
        }
    }

    @Property(seed = "1", tries = 200)
    void oddShapesRunToTheEndAndDoAllTheirWork(
            @ForAll Random random, @ForAll @IntRange(min = 1, max = 64) int cores, @ForAll boolean on950) {
        String[] chip = {"chip=" + (on950 ? "Ascend950PR" : "Ascend910B2"), "chip.cores=" + cores};
        Drawn drawn = Drawn.by(random);
        String extra = List.of("", ", page_tokens: 48", ", dtype_kv: int8", ", backward: true")
                .get(random.nextInt(4));
        boolean backward = extra.contains("backward");
        String keys = "op: attention, " + drawn.text() + extra;
        KernelResult kernel = Scenarios.kernel(keys + (backward ? "" : tiling(random)) + ", bypass: c", chip);

        double heads = drawn.kvHeads() * drawn.group();
        double perPair =
                heads * (backward ? 3 * drawn.headDim() + 2 * drawn.valueDim() : drawn.headDim() + drawn.valueDim());
        double needed = perPair
                * drawn.needs().stream()
                        .mapToInt(need -> need.end() - need.first())
                        .sum();
        double unmasked = perPair
                * drawn.needs().stream()
                        .mapToInt(need -> need.sequenceEnd() - need.sequenceStart())
                        .sum();
        assertThat(kernel.cubeFlops()).isEqualTo(2 * needed);
        assertThat(kernel.macs()).isBetween(needed, unmasked);
        assertThat(kernel.bytes(Channel.HBM_WRITE))
                .isEqualTo(2 * heads * drawn.tokens() * (backward ? drawn.headDim() : drawn.valueDim()));
        assertThat(Scenarios.kernel(keys + Pasted.tiling(kernel), chip).timeUs())
                .isEqualTo(kernel.timeUs());
    }

    @Property(seed = "1", tries = 200)
    void everyQueryMeetsEachOfItsKeysOnceInStepsThatFitL0(
            @ForAll Random random, @ForAll @IntRange(min = 1, max = 64) int cores, @ForAll boolean on950) {
        Chip chip = Presets.get(on950 ? "Ascend950PR" : "Ascend910B2");
        Drawn drawn = Drawn.by(random);
        Fields keys = Documents.yaml("test.yaml", "{" + drawn.text() + tiling(random) + "}")
                .asFields();
        AttentionShape shape = AttentionShapeReader.read(keys, chip);
        AttentionTiling tiling = new AttentionTiler(keys, new Target(chip, cores), shape).choose();
        Map<Long, BitSet> met = keysMetByRow(tiling, cores);

        assertThat(met).hasSize(drawn.tokens() * drawn.kvHeads() * drawn.group());
        List<Need> needs = needsByRow(drawn, tiling);
        met.forEach((row, seen) -> {
            Need need = needs.get((int) (row % shape.rows()));
            assertThat(seen.nextClearBit(need.first())).isGreaterThanOrEqualTo(need.end());
            assertThat(seen.nextSetBit(0)).isGreaterThanOrEqualTo(need.sequenceStart());
            assertThat(seen.length()).isLessThanOrEqualTo(need.sequenceEnd());
        });
        L0Steps steps = L0Steps.of(tiling, chip);
        long rows = Ints.up(tiling.blockQ(), 16);
        long columns = Ints.up(steps.widestPiece(), 16);
        long stepBytes = 2L * tiling.l0Slots() * steps.depth(steps.widestPiece());
        assertThat(rows * stepBytes).isBetween(1L, 65_536L);
        assertThat(columns * stepBytes).isBetween(1L, 65_536L);
        assertThat(4 * rows * columns * steps.l0cSlots()).isBetween(1L, chip.bytes(Figure.L0C_SIZE));
    }

    private static Map<Long, BitSet> keysMetByRow(AttentionTiling tiling, int cores) {
        Tasks tasks = new Tasks(tiling);
        Dealing dealing = Dealing.of(tiling, tasks, cores);
        Map<Long, BitSet> met = new HashMap<>();
        for (int core = 0; core < cores; core++) {
            new KeyBlocks(tiling, tasks, dealing, core, Rounds.ALL).forEachRemaining(block -> {
                long top = block.tile().plane() * tiling.shape().rows()
                        + block.tile().row();
                int first = (int) block.key();
                for (int row = 0; row < block.tile().rows(); row++) {
                    BitSet seen = met.computeIfAbsent(top + row, unseen -> new BitSet());
                    assertThat(seen.get(first, first + block.keys()).isEmpty()).isTrue();
                    seen.set(first, first + block.keys());
                }
            });
        }
        return met;
    }

    /** The rows of a sequence go token by token if its heads are stacked, and otherwise head by head. */
    private static List<Need> needsByRow(Drawn drawn, AttentionTiling tiling) {
        List<Need> byToken = drawn.needs();
        List<Need> byRow = new ArrayList<>();
        for (int sequence = 0; sequence < drawn.keys().size(); sequence++) {
            int queries = drawn.queries().get(sequence);
            int before = byRow.size() / drawn.group();
            int stacked =
                    tiling.stackedHeads(new Sequences(1, queries, drawn.keys().get(sequence)));
            IntStream.range(0, queries * drawn.group())
                    .forEach(row -> byRow.add(byToken.get(before + row / stacked % queries)));
        }
        return byRow;
    }

    private static String tiling(Random random) {
        String implementation = ", implementation: " + (random.nextBoolean() ? "library" : "tuned");
        return random.nextBoolean()
                ? implementation
                : implementation
                        + ", block_kv: %d, split_kv: %d, lookahead: %d, l1_buffers: %d, l0_buffers: %d, ub_buffers: %d"
                                .formatted(
                                        random.nextInt(20, 64),
                                        random.nextInt(1, 9),
                                        random.nextInt(4),
                                        random.nextInt(1, 3),
                                        random.nextInt(1, 4),
                                        random.nextInt(1, 3));
    }
}
