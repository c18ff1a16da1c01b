package aicsim.validate;

import aicsim.hardware.Ints;
import aicsim.hardware.chip.DataType;
import aicsim.hardware.chip.Family;
import aicsim.hardware.chip.Presets;
import aicsim.input.Fields;
import aicsim.input.Place;
import aicsim.scenario.ScenarioReader;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Draws a matmul, with the tiling left to the library. Sides are log-uniform, so every scale is as likely. */
final class RandomCase {
    private static final int LEAST_M = 16;
    private static final int LEAST_N_AND_K = 128;
    private static final int LONGEST_SIDE = 16384;
    private static final int LONGEST_BATCHED_SIDE = 2048;
    private static final int LARGEST_BATCH = 64;
    private static final int ONE_BATCHED_IN = 8;

    private RandomCase() {}

    /** The kernel's keys, and {@code chip}. Its type is one that the chip has after the reader's overrides. */
    static Fields draw(Random random, Place place, ScenarioReader reader) {
        Map<String, Object> keys = new LinkedHashMap<>();
        keys.put("chip", pick(random, Presets.NAMES));
        Family family = reader.chipOf(Fields.of(place, keys), Path.of("")).family();
        boolean batched = random.nextInt(ONE_BATCHED_IN) == 0;
        boolean aligned = random.nextBoolean();
        int longest = batched ? LONGEST_BATCHED_SIDE : LONGEST_SIDE;
        keys.put("m", side(random, LEAST_M, longest, aligned));
        keys.put("n", side(random, LEAST_N_AND_K, longest, aligned));
        keys.put("k", side(random, LEAST_N_AND_K, longest, aligned));
        if (batched) {
            keys.put("batch", side(random, 2, LARGEST_BATCH, false));
        }
        keys.put("trans_b", random.nextBoolean());
        keys.put("dtype", random.nextBoolean() ? DataType.BF16 : pick(random, family.cubeTypes()));
        return Fields.of(place, keys);
    }

    /** An aligned side is a multiple of the least. */
    private static int side(Random random, int least, int most, boolean aligned) {
        int side = (int) Math.round(least * StrictMath.pow((double) most / least, random.nextDouble()));
        return aligned ? Ints.up(side, least) : side;
    }

    private static <T> T pick(Random random, List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
