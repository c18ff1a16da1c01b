package aicsim.scenario;

import aicsim.hardware.chip.ChipKeys;
import aicsim.hardware.chip.Presets;
import aicsim.hardware.chip.Timing;
import aicsim.input.Fields;
import aicsim.input.Formats;
import aicsim.input.Key;
import aicsim.input.KeyTable;
import aicsim.input.Type;
import aicsim.input.Value;
import aicsim.serve.ServeKeys;
import java.util.List;
import java.util.Map;

/** The keys at the top of a scenario file. */
public final class ScenarioKeys {
    static final int MAX_STREAMS = 256;

    public static final KeyTable TABLE = new KeyTable("scenario").including(List.of(Formats.VERSION_KEY));
    public static final Key<Value> CHIP = TABLE.optional(
            "chip",
            ChipKeys.CHIP,
            "`" + Presets.DEFAULT + "`",
            "A preset, a chip file, a platform INI, or `{base: Ascend950DT, bw_l2: 5.2TB/s}`; see [Chips](chips.md)");
    public static final Key<Timing> TIMING = TABLE.withDefault(
            "timing",
            Type.choice(Timing.class),
            Timing.CALIBRATED,
            "`ideal` has data-sheet rates only; see [the model](model.md#two-timings)");
    public static final Key<Fidelity> FIDELITY = TABLE.withDefault(
            "fidelity",
            Type.choice(Fidelity.class),
            Fidelity.DETAILED,
            "`sampled` simulates a part of a long run, and projects the rest; see [Sampling](sampling.md)");
    public static final Key<Long> SEED = TABLE.withDefault(
            "seed",
            Type.wholeLong(Long.MIN_VALUE, Long.MAX_VALUE),
            1L,
            "Each stream derives its random source from this and its own name, so adding a stream changes no other's draws.");
    static final Key<Value> STREAMS = TABLE.optional(
            "streams",
            Type.asWritten(
                    "a list",
                    Map.of("type", "array", "minItems", 1, "maxItems", MAX_STREAMS, "items", StreamKeys.TABLE)),
            "",
            "Workloads that run side by side");
    public static final Key<Value> KERNELS = TABLE.optional(
            "kernels", StreamKeys.KERNELS.type(), "", "In place of `streams`: short for one stream with these kernels");
    public static final Key<Fields> SERVE = TABLE.optional(
            "serve",
            Type.mapping("a mapping", ServeKeys.TABLE.schema()),
            "",
            "In place of `streams`: a model under load; see [Serving](serving.md). `fidelity` then defaults to `sampled`.");
    public static final Key<Value> SWEEP = TABLE.optional(
            "sweep",
            Type.asWritten("a mapping", Type.json("object")),
            "",
            "Keys to vary; see [Sweeps](sweeps.md). `run` runs the scenario as it stands.");

    private ScenarioKeys() {}
}
