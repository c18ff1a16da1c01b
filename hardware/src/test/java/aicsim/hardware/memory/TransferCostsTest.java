package aicsim.hardware.memory;

import static org.assertj.core.api.Assertions.assertThat;

import aicsim.hardware.chip.Chip;
import aicsim.hardware.chip.Constant;
import aicsim.hardware.chip.DataType;
import aicsim.hardware.chip.Presets;
import aicsim.hardware.chip.Timing;
import aicsim.hardware.memory.Mover.Kind;
import aicsim.hardware.memory.TensorUse.Caching;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class TransferCostsTest {
    private static final int ROWS = 512;
    private static final Chip IDEAL = Presets.get("Ascend910B2").under(Timing.IDEAL);

    /** {@link #ROWS} rows of a matrix of bytes. */
    private static Region region(long pitch, long firstByte, long rowBytes) {
        Layout layout = Layout.matrix(ROWS, pitch, DataType.INT8);
        TensorUse use = new TensorUse("a", Optional.empty(), layout, ROWS, rowBytes, Caching.COLD);
        return new TensorView(new Tensor(Grid.of(List.of(use)), 0), use).region(0, 0, ROWS, firstByte, rowBytes);
    }

    private static TransferCosts with(Constant constant, double value) {
        return new TransferCosts(IDEAL.toBuilder().set(constant, value, "").build());
    }

    @Property(seed = "1", tries = 300)
    void theLinesThatRowsTouchAgreeWithACountRowByRow(
            @ForAll @IntRange(min = 0, max = 1500) int firstByte,
            @ForAll @IntRange(min = 1, max = 1500) int rowBytes,
            @ForAll @IntRange(min = 0, max = 9) int alignmentBits) {
        long pitch = 3001L << alignmentBits;
        long lines = LongStream.range(0, ROWS)
                .map(row -> row * pitch + firstByte)
                .map(start -> (start + rowBytes - 1) / 512 - start / 512 + 1)
                .sum();
        Region region = region(pitch, firstByte, rowBytes);

        assertThat(region.touchedBytesPerRow(512) * ROWS).isEqualTo(lines * 512);

        TransferCosts neutral = new TransferCosts(IDEAL);
        assertThat(neutral.loadRowCost(region, Kind.CUBE)).isZero();
        assertThat(neutral.storeRowCost(region, Kind.CUBE)).isZero();
        assertThat(neutral.leastPicos(region, region.bytes(), 0)).isZero();
        assertThat(neutral.hbmCost(region, 700, 0, 300)).isEqualTo(1000);
    }

    @Test
    void aShortRowTakesAWholeRequest() {
        TransferCosts costs = with(Constant.REQUEST_BYTES, 128);

        assertThat(costs.loadRowCost(region(1024, 32, 16), Kind.VECTOR)).isEqualTo(ROWS * 112);
        assertThat(costs.hbmCost(region(1024, 32, 16), 10 * 16, 0, 0)).isEqualTo(10 * 128);
        assertThat(costs.hbmCost(region(32, 0, 16), 10 * 16, 0, 0)).isEqualTo(10 * 32);
    }

    @Test
    void aPitchThatIsNoPowerOfTwoCostsHbmMoreTheLargerItIs() {
        TransferCosts costs = with(Constant.UNEVEN_PITCH_COST, 0.5);

        assertThat(costs.hbmCost(region(16384, 0, 512), 1024, 0, 0)).isEqualTo(1024);
        assertThat(costs.hbmCost(region(12288, 0, 512), 1024, 0, 0)).isEqualTo(1024 + 512 * 3 / 4);
        assertThat(costs.hbmCost(region(24576, 0, 512), 1024, 0, 0)).isEqualTo(1024 + 512);
        assertThat(costs.hbmCost(region(24576, 0, 1024), 1024, 0, 0)).isEqualTo(1024 + 256);
    }

    @Test
    void aLineLongRowThatStraddlesTwoLinesCostsBoth() {
        TransferCosts costs = with(Constant.SPLIT_LINE_COST, 1);

        assertThat(costs.hbmCost(region(4096, 512, 512), 1000, 0, 0)).isEqualTo(1000);
        assertThat(costs.hbmCost(region(4096, 256, 512), 1024, 0, 0)).isEqualTo(2048);
        assertThat(costs.loadRowCost(region(4096, 256, 512), Kind.CUBE)).isEqualTo(ROWS * 512);
    }

    @Test
    void rowsThatAdjoinCostOnlyOnTheWayToL1() {
        TransferCosts costs = with(Constant.PORT_ROW_BYTES, 10);

        assertThat(costs.loadRowCost(region(256, 0, 256), Kind.CUBE)).isEqualTo(ROWS * 10);
        assertThat(costs.loadRowCost(region(256, 0, 256), Kind.VECTOR)).isZero();
    }

    @Test
    void onlyAPitchOfWhole32KibAliases() {
        TransferCosts costs = with(Constant.ALIASED_ROW_BYTES, 10);

        assertThat(costs.loadRowCost(region(96 << 10, 0, 512), Kind.CUBE)).isEqualTo(ROWS * 10);
        assertThat(costs.loadRowCost(region(48 << 10, 0, 512), Kind.CUBE)).isZero();
    }

    @Test
    void onlyFixpipePaysForAnUnalignedStore() {
        TransferCosts costs = with(Constant.UNALIGNED_STORE_ROW_BYTES, 200);

        assertThat(costs.storeRowCost(region(1000, 0, 100), Kind.CUBE)).isEqualTo(ROWS * 200);
        assertThat(costs.storeRowCost(region(1024, 0, 100), Kind.CUBE)).isZero();
        assertThat(costs.storeRowCost(region(1000, 0, 100), Kind.VECTOR)).isZero();
    }

    @Test
    void writesCostHbmMoreAndRowsSlowAnEnginesMisses() {
        Region region = region(4096, 0, 512);

        assertThat(with(Constant.HBM_WRITE_EFFICIENCY, 0.5).hbmCost(region, 100, 0, 100))
                .isEqualTo(300);
        TransferCosts misses = new TransferCosts(IDEAL.toBuilder()
                .set(Constant.BW_CORE_MISS, 1e12, "")
                .set(Constant.MISS_ROW_SHARE, 0.5, "")
                .build());
        assertThat(misses.leastPicos(region, 1000, (double) region.bytes())).isEqualTo(1500);
    }
}
