package aicsim.hardware.memory;

import static org.assertj.core.api.Assertions.assertThat;

import aicsim.core.Event;
import aicsim.core.Phase;
import aicsim.core.Picos;
import aicsim.core.Simulator;
import aicsim.core.pipe.Operation;
import aicsim.hardware.chip.Chip;
import aicsim.hardware.chip.Constant;
import aicsim.hardware.chip.DataType;
import aicsim.hardware.chip.Figure;
import aicsim.hardware.chip.Presets;
import aicsim.hardware.chip.Timing;
import aicsim.hardware.memory.TensorUse.Caching;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Two cores with slices of 1 byte per picosecond, HBM of 0.25, and an L2 that holds four tiles. */
class MemorySystemTest {
    private static final long TILE = 128 * 256;

    private final Chip chip = Presets.get("Ascend950DT").under(Timing.IDEAL).toBuilder()
            .set(Figure.CORES, 2, "")
            .set(Figure.BW_L2, 2e12, "")
            .set(Figure.BW_HBM, 0.25e12, "")
            .set(Figure.L2_SIZE, 4.0 * TILE, "")
            .build();
    private final Simulator simulator = new Simulator();
    private MemorySystem memory = new MemorySystem(chip, simulator);
    private final Traffic traffic = new Traffic(1);
    private final List<Long> durations = new ArrayList<>();
    private long nextStart;

    /** A tensor of eight tiles side by side. */
    private static TensorUse use(Caching caching) {
        return new TensorUse("a", Optional.of("x"), Layout.matrix(128, 8 * 256, DataType.INT8), 128, 256, caching);
    }

    private TensorView bind(TensorUse use, TensorUse... others) {
        Grid grid = Grid.of(Stream.concat(Stream.of(use), Stream.of(others)).toList());
        return memory.bind(List.of(use), unused -> grid).get(use);
    }

    private static Region tile(TensorView view, int index) {
        return view.region(0, 0, 128, index * 256L, 256);
    }

    private Mover core(int core) {
        return new Mover(
                memory, Mover.Kind.CUBE, core, 0, Double.POSITIVE_INFINITY, LinkRoute.NONE, traffic, picos -> {});
    }

    /** Begins these at one instant, long after all earlier ones have ended. */
    private void then(Operation... together) {
        long start = nextStart;
        nextStart += Picos.PER_SECOND;
        for (Operation operation : together) {
            int index = durations.size();
            durations.add(null);
            simulator.schedule(
                    new Event(
                            Phase.BEGIN,
                            index,
                            () -> operation.begin(latency -> durations.set(index, simulator.now() - start))),
                    start);
        }
    }

    private void assertDurationsInTiles(long... expected) {
        simulator.run();
        assertThat(durations)
                .isEqualTo(
                        LongStream.of(expected).mapToObj(tiles -> tiles * TILE).toList());
    }

    @Test
    void aMissGoesAtHbmsRateAndAHitAtTheSlices() {
        TensorView x = bind(use(Caching.COLD));
        then(core(0).load(tile(x, 0)));
        then(core(1).load(tile(x, 0)));
        assertDurationsInTiles(4, 1);
        assertThat(traffic.hitRate()).isEqualTo(0.5);
    }

    @ParameterizedTest
    @CsvSource({"128, 1024, 64", "4096, 32, 32", "1, 131072, 16"})
    void aTensorOfL2sSizeStaysThereHoweverSmallItsTiles(int rows, int columns, int tileColumns) {
        Layout layout = Layout.matrix(rows, columns, DataType.INT8);
        TensorView x = bind(new TensorUse("a", Optional.empty(), layout, 1, tileColumns, Caching.COLD));
        for (int row = 0; row < 2 * rows; row++) {
            for (int column = 0; column < columns; column += tileColumns) {
                then(core(0).load(x.region(0, row % rows, 1, column, tileColumns)));
            }
        }
        simulator.run();
        assertThat(traffic.bytes(Channel.HBM_READ)).isEqualTo(4 * TILE);
    }

    @Test
    void aSecondReaderFetchesNothingAndEndsWithTheFetch() {
        TensorView x = bind(use(Caching.COLD));
        then(core(0).load(tile(x, 0)), core(1).load(tile(x, 0)));
        assertDurationsInTiles(4, 4);
        assertThat(traffic.bytes(Channel.HBM_READ)).isEqualTo(TILE);
    }

    @Test
    void onlyTheSecondReaderOfAFetchCostsHbmAShareOfItAgain() {
        memory = new MemorySystem(
                chip.toBuilder().set(Constant.REFETCH_SHARE, 0.5, "").build(), simulator);
        TensorView x = bind(use(Caching.COLD));
        then(core(0).load(tile(x, 0)), core(1).load(tile(x, 0)));
        then(core(0).load(tile(x, 1)), core(1).load(tile(x, 1)), core(1).load(tile(x, 1)));

        assertDurationsInTiles(6, 6, 6, 6, 6);
    }

    @Test
    void aFetchThatAnotherEngineJoinsIsHeldToTheSharedRateAndNotToOneEngines() {
        Chip capped = chip.toBuilder()
                .set(Constant.BW_CORE_MISS, 0.0625e12, "")
                .set(Constant.BW_SHARED_MISS, 0.125e12, "")
                .build();
        memory = new MemorySystem(capped, simulator);
        TensorView x = bind(use(Caching.COLD));
        then(core(0).load(tile(x, 0)));
        then(core(0).load(tile(x, 1)), core(1).load(tile(x, 1)));

        assertDurationsInTiles(16, 8, 8);
    }

    @Test
    void enginesOfOneCoreShareItsSliceButReadsAndWritesDoNotCompete() {
        TensorView x = bind(use(Caching.WARM));
        then(core(0).load(tile(x, 0)), core(0).load(tile(x, 1)), core(0).store(tile(x, 2)), core(1).load(tile(x, 3)));
        assertDurationsInTiles(2, 2, 1, 1);
    }

    @Test
    void theLeastRecentlyUsedTileLeavesFirst() {
        TensorView x = bind(use(Caching.WARM));
        IntStream.of(0, 4, 0, 1).forEach(index -> then(core(0).load(tile(x, index))));
        assertDurationsInTiles(1, 4, 1, 4);
    }

    @Test
    void aStoreNeverReadsHbmAndIsHeldUpByTheDirtyTileThatItEvicts() {
        TensorView x = bind(use(Caching.COLD));
        IntStream.range(0, 5).forEach(index -> then(core(0).store(tile(x, index))));
        assertDurationsInTiles(1, 1, 1, 1, 4);
        assertThat(traffic.bytes(Channel.HBM_READ)).isZero();
        assertThat(traffic.bytes(Channel.HBM_WRITE)).isEqualTo(TILE);
    }

    @Test
    void bypassNeitherHitsNorEvictsAndItsStoreOutdatesWhatL2Held() {
        TensorView cached = bind(use(Caching.WARM));
        TensorView past = bind(use(Caching.BYPASS));
        then(core(0).load(tile(past, 0)));
        then(core(0).load(tile(past, 7)));
        then(core(0).load(tile(cached, 0)));
        then(core(0).store(tile(past, 0)));
        then(core(0).load(tile(cached, 0)));
        assertDurationsInTiles(4, 4, 1, 4, 4);
    }

    @Test
    void aReaderHitsOnWhatWasWrittenInOtherTilesAndFetchesOnlyTheRest() {
        TensorUse byRows =
                new TensorUse("a", Optional.of("x"), use(Caching.COLD).layout(), 32, 512, Caching.COLD);
        TensorView writer = bind(use(Caching.COLD), byRows);
        then(core(0).store(tile(writer, 0)));
        then(core(1).load(bind(byRows).region(0, 32, 32, 0, 512)));
        simulator.run();
        assertThat(traffic.bytes(Channel.HBM_READ)).isEqualTo(32 * 256);
    }

    @Property(seed = "1", tries = 200)
    void usersOfAnyShapesAndTilesCoverEveryCellExactly(@ForAll long seed) {
        Random random = new Random(seed);
        int a = 1 + random.nextInt(40);
        int b = 1 + random.nextInt(40);
        int c = 1 + random.nextInt(40);
        int rows = random.nextBoolean() ? a : a * b;
        List<TensorUse> users = Stream.of(
                        new Layout(a, b, c, 16, false), new Layout(1, rows, a * b * c / rows, 16, false))
                .map(layout -> new TensorUse(
                        "a", Optional.of("x"), layout, 1 + random.nextInt(50), 1 + random.nextInt(50), Caching.COLD))
                .toList();
        L2Cache l2 = new L2Cache(Long.MAX_VALUE);
        Tensor tensor = l2.allocate(Grid.of(users));
        for (TensorUse user : users) {
            Map<Long, Long> sizes = new HashMap<>();
            Map<Long, Long> touched = new HashMap<>();
            Layout layout = user.layout();
            for (long plane = 0; plane < layout.planes(); plane++) {
                for (long row = 0; row < layout.rows(); row += user.tileRows()) {
                    for (long column = 0; column < layout.columns(); column += user.tileColumns()) {
                        Region region = new TensorView(tensor, user)
                                .region(
                                        plane,
                                        row,
                                        Math.min(user.tileRows(), layout.rows() - row),
                                        column,
                                        Math.min(user.tileColumns(), layout.columns() - column));
                        tensor.visit(region, (cell, cellBytes, touchedBytes) -> {
                            sizes.put(cell, cellBytes);
                            touched.merge(cell, touchedBytes, Long::sum);
                        });
                    }
                }
            }
            assertThat(touched).isEqualTo(sizes);
            assertThat(sizes.values().stream().mapToLong(bytes -> bytes).sum()).isEqualTo(2L * a * b * c);
        }
    }
}
