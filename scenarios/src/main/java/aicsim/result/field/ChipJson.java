package aicsim.result.field;

import aicsim.hardware.chip.Chip;
import aicsim.hardware.chip.ChipKeys;
import aicsim.hardware.chip.Constant;
import aicsim.hardware.chip.ErrorRange;
import aicsim.hardware.chip.Figure;
import java.util.LinkedHashMap;
import java.util.Map;

/** A chip, with the figures that follow from it. */
public final class ChipJson {
    private ChipJson() {}

    public static Map<String, Object> of(Chip chip) {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("name", chip.name());
        json.put("family", chip.family().toString());
        for (Figure figure : Figure.values()) {
            json.put(figure.key(), chip.get(figure));
        }
        json.put("l2_sharing", chip.l2Sharing());
        json.put("bw_l2_pc", chip.l2BandwidthPerCore());

        Map<String, Object> tflops = new LinkedHashMap<>();
        chip.family().cubeTypes().forEach(type -> tflops.put(type.toString(), chip.cubeFlops(type) / 1e12));
        json.put("cube_tflops", tflops);

        Map<String, Object> constants = new LinkedHashMap<>();
        for (Constant constant : Constant.all()) {
            constants.put(constant.key(), chip.get(constant));
        }
        json.put("constants", constants);
        json.put("ranges", chip.ranges().stream().map(ErrorRange::toPlain).toList());

        Map<String, Object> sources = new LinkedHashMap<>();
        ChipKeys.CHANGES.names().stream()
                .filter(key -> !key.equals("name"))
                .forEach(key -> sources.put(key, chip.source(key)));
        json.put("sources", sources);
        return json;
    }
}
