package aicsim.core.pipe;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TrailTest {
    private static final Processor UNIT = new Processor(0, "unit", List.of("a", "b"), 8, 0, out -> false);

    /** Trails branch off each other at random, far past a fold. Each has a plain sum beside it. */
    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void totalsSurviveBranchingAndFolding(long seed) {
        Random random = new Random(seed);
        Trail[] trails = new Trail[5];
        long[][] sums = new long[trails.length][4];
        Arrays.fill(trails, new Trail(100, 50));
        for (int step = 0; step < 20_000; step++) {
            int from = random.nextInt(trails.length);
            int to = random.nextInt(8) == 0 ? random.nextInt(trails.length) : from;
            int cause = random.nextInt(4);
            int picos = random.nextInt(3);
            trails[to] = trails[from].then(cause, picos, random.nextBoolean() ? UNIT : null, random.nextInt(2));
            sums[to] = sums[from].clone();
            sums[to][cause] += picos;
        }
        for (int i = 0; i < trails.length; i++) {
            assertThat(IntStream.range(0, 4).mapToLong(trails[i].totals()::get).toArray())
                    .isEqualTo(sums[i]);
            assertThat(trails[i].end()).isEqualTo(100 + Arrays.stream(sums[i]).sum());
            assertThat(trails[i].marks()).hasSize(50);
        }
    }

    @Test
    void likeStretchesAreOneMark() {
        Trail trail = new Trail(10, 9)
                .then(1, 5, UNIT, 0)
                .then(1, 5, UNIT, 0)
                .then(2, 1)
                .then(1, 4, UNIT, 1);
        assertThat(trail.marks())
                .containsExactly(new Trail.Mark(1, UNIT, 0, 10, 20), new Trail.Mark(1, UNIT, 1, 21, 25));
    }

    @Test
    void aTrailLetsGoOfItsPast() {
        Trail trail = new Trail(0, 10);
        WeakReference<Trail> early = new WeakReference<>(null);
        for (int step = 0; step < 10_000; step++) {
            trail = trail.then(step % 2, 1, UNIT, 0);
            early = step == 5000 ? new WeakReference<>(trail) : early;
        }
        System.gc();
        assertThat(early.get()).isNull();
        assertThat(trail.totals().get(0)).isEqualTo(5000);
    }
}
