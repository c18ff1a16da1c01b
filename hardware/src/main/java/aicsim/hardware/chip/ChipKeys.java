package aicsim.hardware.chip;

import aicsim.input.Fields;
import aicsim.input.Formats;
import aicsim.input.Key;
import aicsim.input.KeyTable;
import aicsim.input.Type;
import aicsim.input.Value;
import java.util.List;
import java.util.Map;

/** The keys of a chip file. Its numbers are declared as {@link Figure}s and {@link Constant}s. */
public final class ChipKeys {
    /** A whole file, or a mapping in its place. */
    public static final KeyTable FILE = new KeyTable("chip").including(List.of(Formats.VERSION_KEY));

    /** A preset, a path or a mapping. */
    public static final Type<Value> CHIP = Type.asWritten(
            "a preset, a file or a mapping",
            Map.of("anyOf", List.of(Map.of("type", List.of("string", "null"), "examples", Presets.NAMES), FILE)));

    public static final Key<Value> BASE = FILE.required("base", CHIP, "The chip that this one changes");
    static final Key<Fields> SOURCES = FILE.optional(
            "sources",
            Type.mapping("a mapping", Type.json("object")),
            "",
            "By key, where a value came from; `chips FILE` shows it");
    public static final Key<List<ErrorRange>> RANGES = FILE.optional(
            "ranges",
            ErrorRange.LIST,
            "the base's, unless a constant differs",
            "How far real times lie from simulated ones; see [below](#ranges)");

    /** What can be changed of the base. */
    public static final KeyTable CHANGES = new KeyTable("chip_figures");

    static final Key<String> NAME = CHANGES.optional("name", Type.TEXT, "", "The name in results");
    public static final Key<L2Sharing> L2_SHARING = CHANGES.optional(
            "l2_sharing",
            Type.choice(L2Sharing.class),
            "",
            "Whether each core owns a slice of L2's ports; see [the model](model.md#bandwidth)");

    public static final KeyTable CONSTANTS = new KeyTable("chip_constants");

    static {
        for (Parameter parameter : Parameter.all()) {
            Type<Double> type = Type.of(parameter::read, parameter.quantity().example(), Type.json("number", "string"));
            (parameter instanceof Figure ? CHANGES : CONSTANTS)
                    .optional(parameter.key(), type, "", parameter.meaning());
        }
        FILE.including(CHANGES.including(CONSTANTS.keys()).keys());
    }

    private ChipKeys() {}
}
