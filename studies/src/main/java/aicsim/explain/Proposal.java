package aicsim.explain;

import aicsim.explain.Explanation.Who;
import aicsim.hardware.chip.Parameter;
import aicsim.input.Quantity;
import aicsim.scenario.Overrides;
import java.util.List;

/**
 * A change that is worth a replay.
 *
 * @param change the settings that say what it is
 * @param set those that make it, and keep all else as it was
 */
record Proposal(Who who, List<String> change, List<String> set) {
    Proposal(Who who, List<String> set) {
        this(who, set, set);
    }

    static Proposal of(Who who, String... set) {
        return new Proposal(who, List.of(set));
    }

    /** {@code KEY=VALUE}, to four digits. */
    static String setting(String key, Quantity quantity, double value) {
        return key + "=" + quantity.format(value).replace(" ", "");
    }

    static String setting(Parameter ofChip, double value) {
        return setting(Overrides.CHIP_PREFIX + ofChip.key(), ofChip.quantity(), value);
    }
}
