package aicsim.hardware.chip;

import static org.assertj.core.api.Assertions.assertThat;

import aicsim.input.Names;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PresetsTest {
    @ParameterizedTest
    @CsvSource({
        "Ascend950PR,     32, 1.65, 1.6, 5.2,  128, 253952, SLICED",
        "Ascend950PR_C28, 28, 1.65, 1.4, 5.2,  112, 253952, SLICED",
        "Ascend950DT,     36, 1.65, 4,   7.5,  128, 253952, SLICED",
        "Ascend950DT_C32, 32, 1.65, 4,   7.5,  128, 253952, SLICED",
        "Ascend950DT_C28, 28, 1.65, 4,   7.5,  128, 253952, SLICED",
        "Ascend910B1,     24, 1.85, 1.6, 4.88, 192, 196608, POOLED",
        "Ascend910B2,     24, 1.8,  1.6, 4.75, 192, 196608, POOLED",
        "Ascend910B3,     20, 1.8,  1.6, 3.96, 192, 196608, POOLED",
        "Ascend910B4,     20, 1.5,  0.8, 3.30,  96, 196608, POOLED",
        "Ascend910B4_64G, 20, 1.5,  1.6, 3.30, 168, 196608, POOLED",
        "Ascend910_9392,  24, 1.85, 1.6, 4.88, 192, 196608, POOLED",
        "Ascend910_9381,  24, 1.8,  1.6, 4.75, 192, 196608, POOLED",
        "Ascend910_9372,  20, 1.8,  1.6, 3.96, 192, 196608, POOLED",
        "Ascend910_9363,  20, 1.5,  0.8, 3.30, 168, 196608, POOLED"
    })
    void figures(String name, int cores, String ghz, String hbm, String l2, long l2Mib, long ub, L2Sharing sharing) {
        Chip chip = Presets.get(name);
        assertThat(chip.cores()).isEqualTo(cores);
        assertThat(chip.get(Figure.FREQUENCY)).isEqualTo(Double.parseDouble(ghz + "e9"));
        assertThat(chip.get(Figure.BW_HBM)).isEqualTo(Double.parseDouble(hbm + "e12"));
        assertThat(chip.get(Figure.BW_L2)).isEqualTo(Double.parseDouble(l2 + "e12"));
        assertThat(chip.l2BandwidthPerCore()).isEqualTo(Double.parseDouble(l2 + "e12") / cores);
        assertThat(chip.bytes(Figure.L2_SIZE)).isEqualTo(l2Mib << 20);
        assertThat(chip.bytes(Figure.UB_SIZE)).isEqualTo(ub);
        assertThat(chip.l2Sharing()).isEqualTo(sharing);
    }

    /** Table 3-1 of the Ascend 950 whitepaper, which cuts its figures to whole TFLOPS. */
    @ParameterizedTest
    @CsvSource({
        "FP16, 486, 432, 378", "BF16, 486, 432, 378", "HF32, 243, 216, 189", "FP8, 973, 865, 756",
        "HIF8, 973, 865, 756", "MXFP8, 973, 865, 756", "INT8, 973, 865, 756", "MXFP4, 1946, 1730, 1513"
    })
    void derivedTflopsMatchTheWhitepaper(DataType type, int of36, int of32, int of28) {
        Map<Integer, Integer> byCores = Map.of(36, of36, 32, of32, 28, of28);
        for (Chip chip : Presets.of(Presets.get("Ascend950PR").family())) {
            assertThat((int) (chip.cubeFlops(type) / 1e12)).as(chip.name()).isEqualTo(byCores.get(chip.cores()));
        }
    }

    @Test
    void typesOutsideThatTableFollowTheCubeDocumentation() {
        assertThat(Presets.get("950PR").cubeFlops(DataType.FP32)).isEqualTo(2 * 256 * 32 * 1.65e9);
        Chip chip = Presets.get("ascend910b2");
        Map.of(
                        DataType.FP32,
                        1024,
                        DataType.HF32,
                        2048,
                        DataType.FP16,
                        4096,
                        DataType.INT8,
                        8192,
                        DataType.INT4,
                        16384,
                        DataType.FP8,
                        0)
                .forEach((type, macs) -> assertThat(chip.cubeFlops(type)).isEqualTo(2.0 * macs * 24 * 1.8e9));
    }

    @Test
    void everyProductLineNamesPresetsOfItsOwnFamily() {
        for (Family family : Presets.families()) {
            for (IniRules.ProductLine line : family.iniRules().productLines()) {
                assertThat(line.ddrRates())
                        .isNotEmpty()
                        .allMatch(rate -> line.includes(rate.preset()))
                        .extracting(rate -> Presets.get(rate.preset()).family())
                        .containsOnly(family);
            }
        }
    }

    @Test
    void noTwoFamiliesAnswerToOneNameInAnIni() {
        assertThat(Presets.families().stream()
                        .flatMap(family -> family.iniRules().names().stream())
                        .map(Names::lower))
                .doesNotHaveDuplicates();
    }

    @Test
    void everyPresetStatesEveryValueWithItsSource() {
        for (String name : Presets.NAMES) {
            Chip chip = Presets.get(name);
            for (Parameter parameter : Parameter.all()) {
                assertThat(chip.source(parameter.key()))
                        .as(name + " " + parameter.key())
                        .isNotIn("set by the user", "not stated");
            }
        }
    }
}
