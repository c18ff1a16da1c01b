package aicsim.cli.report;

import static org.assertj.core.api.Assertions.assertThat;

import aicsim.cli.report.Excerpt.Gap;
import aicsim.cli.report.Excerpt.Slice;
import aicsim.cli.report.Excerpt.Visit;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

/** What is left out of a page is bounded, and owned up to. */
class SummariesTest {
    @Property(tries = 100, seed = "1")
    void binsAgreeWithCountingEveryPicosecond(@ForAll long seed, @ForAll @IntRange(min = 1, max = 3000) int runPicos) {
        Random random = new Random(seed);
        PipeBins bins = new PipeBins(8);
        int[] states = new int[runPicos];
        for (int from = 0; from < runPicos; ) {
            int to = Math.min(runPicos, from + 1 + random.nextInt(90));
            int state = List.of(-1, 2, PipeBins.BUSY).get(random.nextInt(3));
            Arrays.fill(states, from, to, state);
            if (state >= 0) {
                bins.add(state, from, to);
            }
            from = to;
        }

        IntList shares = bins.shares(runPicos);
        int length = (int) PipeBins.binPicos(8, runPicos);
        assertThat(shares.toIntArray())
                .hasSize(3 * ((runPicos + length - 1) / length))
                .hasSizeLessThanOrEqualTo(3 * 8);
        for (int bin = 0; bin < shares.size() / 3; bin++) {
            int[] own = Arrays.copyOfRange(states, bin * length, Math.min(runPicos, (bin + 1) * length));
            assertThat(shares.getInt(3 * bin)).isEqualTo(percentIn(PipeBins.BUSY, own));
            assertThat(shares.getInt(3 * bin + 1)).isEqualTo(percentIn(2, own));
            assertThat(shares.getInt(3 * bin + 2)).isEqualTo(IntStream.of(own).anyMatch(state -> state == 2) ? 2 : 0);
        }
    }

    private static int percentIn(int state, int[] states) {
        return (int) Math.rint(100.0
                * (double) IntStream.of(states).filter(own -> own == state).count()
                / states.length);
    }

    @Property(tries = 200, seed = "1")
    void anExcerptKeepsToItsRoomAndLosesNothingOutsideItsGaps(
            @ForAll long seed, @ForAll @IntRange(min = 1, max = 300) int room) {
        Random random = new Random(seed);
        Excerpt excerpt = new Excerpt(room);
        List<Slice> all = new ArrayList<>();
        long now = 0;
        for (int kernel = 0; kernel < 12; kernel++) {
            Visit visit = new Visit(kernel / 3, now);
            List<Slice> own = new ArrayList<>();
            for (int left = 1 + random.nextInt(40); left > 0; left--) {
                own.add(new Slice(visit, 0, PipeBins.BUSY, "work", 1, now, now + 10));
                now += 10 + random.nextInt(3);
            }
            // Pipes are resolved ahead of the clock, in any order.
            Collections.shuffle(own, random);
            own.forEach(excerpt::add);
            visit.endAt(now);
            all.addAll(own);
        }

        List<Gap> gaps = excerpt.gaps(now);
        assertThat(excerpt.slices(now))
                .hasSizeLessThanOrEqualTo(room)
                .containsExactlyInAnyOrderElementsOf(all.stream()
                        .filter(slice ->
                                gaps.stream().noneMatch(gap -> gap.from() <= slice.start() && slice.end() <= gap.to()))
                        .toList());
        assertThat(gaps.isEmpty()).isEqualTo(all.size() <= room);
    }

    @Example
    void everyKernelOfTheFirstRoundKeepsItsBeginning() {
        Excerpt excerpt = new Excerpt(10);
        for (long origin : List.of(0L, 100L)) {
            Visit visit = new Visit(0, origin);
            IntStream.range(0, 100)
                    .forEach(at ->
                            excerpt.add(new Slice(visit, 0, PipeBins.BUSY, "work", 1, origin + at, origin + at + 1)));
            visit.endAt(origin + 100);
        }

        assertThat(excerpt.gaps(200)).containsExactly(new Gap(5, 100), new Gap(105, 200));
    }

    @Property(tries = 50, seed = "1")
    void aThinnedGridIsAGridWithItsCorners(
            @ForAll @IntRange(min = 1, max = 70) int rows, @ForAll @IntRange(min = 1, max = 70) int columns) {
        List<List<String>> kept = thin(
                IntStream.range(0, rows * columns)
                        .mapToObj(at -> List.of("" + at / columns, "" + at % columns))
                        .toList(),
                100);

        long keptRows = kept.stream().map(point -> point.get(0)).distinct().count();
        long keptColumns = kept.stream().map(point -> point.get(1)).distinct().count();
        assertThat(kept)
                .hasSize((int) (keptRows * keptColumns))
                .hasSizeBetween(Math.min(rows * columns, 90), 100)
                .contains(List.of("0", "0"), List.of("" + (rows - 1), "" + (columns - 1)));
    }

    @Example
    void aTableThatIsNoGridIsSampledFromEndToEnd() {
        List<List<String>> kept = thin(
                IntStream.range(0, 5000)
                        .mapToObj(at -> List.of("" + at, "" + at % 7))
                        .toList(),
                100);

        assertThat(kept).hasSize(100);
        assertThat(kept.stream().filter(point -> Integer.parseInt(point.get(0)) >= 2500))
                .hasSizeBetween(35, 65);
    }

    private static List<List<String>> thin(List<List<String>> cases, int room) {
        Thinning thinning = new Thinning(2);
        cases.forEach(thinning::see);
        return cases.stream().filter(thinning.keeping(room)).toList();
    }
}
