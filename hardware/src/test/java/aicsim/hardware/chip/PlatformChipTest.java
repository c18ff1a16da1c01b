package aicsim.hardware.chip;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import aicsim.input.InputException;
import aicsim.input.Place;
import aicsim.input.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PlatformChipTest {
    private static final String A2 = """
            # A part with 24 cores
            [version]
            SoC_version=Ascend910B2
            Short_SoC_version=Ascend910B
            [VectorCoreSpec]
            ub_size=32768
            [SoCInfo]
            ai_core_cnt=24
            vector_core_cnt=48
            memory_size=68719476736
            l2_size=201326592
            [AICoreSpec]
            cube_freq=1800
            l0_a_size=65536
            l0_b_size=65536
            l0_c_size=131072
            l1_size=524288
            ub_size=196608
            [AICoreMemoryRates]
            ddr_rate=32
            l2_rate=110
            l1_to_l0_a_rate=512
            l1_to_l0_b_rate=256
            l0_c_to_ub_rate=128
            """;

    @TempDir
    private Path folder;

    @Test
    void coresClockAndBuffersAreTheFiles() throws IOException {
        Chip chip = read(A2);

        assertThat(chip.cores()).isEqualTo(24);
        assertThat(chip.cubeFlops(DataType.FP16)).isCloseTo(353.9e12, within(0.05e12));
        assertThat(chip.bytes(Figure.L0C_SIZE)).isEqualTo(128 << 10);
        assertThat(chip.bytes(Figure.UB_SIZE)).isEqualTo(192 << 10);
        assertThat(chip.source("ub_size")).contains("[AICoreSpec] ub_size");
    }

    @Test
    void ratesThatMisleadGiveWayToPublishedOnes() throws IOException {
        Chip chip = read(A2);

        assertThat(chip.get(Figure.L0A_BYTES_PER_CYCLE)).isEqualTo(256);
        assertThat(chip.get(Figure.BW_HBM)).isEqualTo(1.6e12);
        assertThat(chip.source("bw_hbm")).contains("preset Ascend910B2", "ddr_rate would give 1.382 TB/s");
    }

    @Test
    void a950GetsTheBandwidthsOfItsProductLine() throws IOException {
        Chip card = read(ascend950("Ascend950PR_957b", 28, 27));
        Chip fullMemory = read(ascend950("Ascend950PR_9579", 28, 31));
        Chip oldName = read(ascend950("Ascend910_9591", 36, 80));

        assertThat(card.get(Figure.BW_HBM)).isEqualTo(1.4e12);
        assertThat(card.get(Figure.BW_L2)).isEqualTo(5.2e12);
        assertThat(fullMemory.get(Figure.BW_HBM)).isEqualTo(1.6e12);
        assertThat(oldName.get(Figure.BW_HBM)).isEqualTo(4e12);
        assertThat(oldName.get(Figure.BW_L2)).isEqualTo(7.5e12);
        assertThat(oldName.source("frequency")).contains("Ascend950DT has 1.65 GHz");
    }

    @Test
    void aPartOutsideThePresetsIsMarkedAsAssumed() throws IOException {
        Chip chip = read(ascend950("Ascend950DT_9575", 28, 60));

        assertThat(chip.get(Figure.BW_HBM)).isEqualTo(3e12);
        assertThat(chip.source("bw_hbm")).startsWith("assumed");
    }

    @Test
    void anEmptyValueIsAbsentAndTheFirstOfTwoWins() throws IOException {
        Chip chip = read(A2.replace("68719476736", "").replace("cube_freq=1800", "cube_freq=1500\ncube_freq=1800"));

        assertThat(chip.bytes(Figure.HBM_SIZE)).isEqualTo(64L << 30);
        assertThat(chip.get(Figure.FREQUENCY)).isEqualTo(1.5e9);
        assertThat(chip.source("frequency")).contains("the first of several");
    }

    @Test
    void howTheFileWasSavedMakesNoDifference() throws IOException {
        Map<String, Object> clean = read(A2).toPlain();

        for (byte[] saved : List.of(
                ("\uFEFF" + A2.replace("\n", "\r\n")).getBytes(UTF_8),
                ("\uFEFF" + A2).getBytes(UTF_16LE),
                A2.replace("=", " = ").replace("1800", "1800 ; MHz").strip().getBytes(UTF_8))) {
            assertThat(read("chip.ini.txt", saved).toPlain()).isEqualTo(clean);
        }
    }

    @Test
    void faultsAreRefusedByName() {
        assertThatThrownBy(() -> read(A2.replace("=Ascend910B\n", "=Ascend910\n")))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("chip.ini:4", "family 'Ascend910'", "Ascend910B (A2), Ascend910_93 (A3)");
        assertThatThrownBy(() -> read(A2.replace("1800", "fast"))).hasMessageContaining("chip.ini:13: cube_freq");
        assertThatThrownBy(() -> read(A2.replace("=48", "=24"))).hasMessageContaining("vector_core_cnt: must be 48");
        assertThatThrownBy(() -> read(A2.replace("l1_size", "#"))).hasMessageContaining("[AICoreSpec] has no l1_size");
    }

    private static String ascend950(String name, int cores, int ddrRate) {
        return A2.replace("Ascend910B2", name)
                .replace("Ascend910B", "Ascend950")
                .replace("=24", "=" + cores)
                .replace("=48", "=" + 2 * cores)
                .replace("ddr_rate=32", "ddr_rate=" + ddrRate);
    }

    private Chip read(String text) throws IOException {
        return read("chip.ini", text.getBytes(UTF_8));
    }

    private Chip read(String name, byte[] bytes) throws IOException {
        Files.write(folder.resolve(name), bytes);
        return ChipReader.read(Value.text(Place.of("test"), "chip", name), folder);
    }
}
