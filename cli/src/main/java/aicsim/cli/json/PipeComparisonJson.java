package aicsim.cli.json;

import aicsim.hardware.aicore.PipeKind;
import aicsim.profile.KernelProfile;
import aicsim.result.field.ChipJson;
import aicsim.triage.PipeComparison;
import java.util.EnumMap;
import java.util.Map;

/** What {@code triage --scenario FILE --json} prints. A time that was not collected has no field. */
public final class PipeComparisonJson {
    private PipeComparisonJson() {}

    public static Map<String, Object> of(PipeComparison comparison) {
        KernelProfile measured = comparison.measured();
        Map<String, Object> json = Json.document();
        json.put("chip", ChipJson.of(comparison.chip()));
        json.put("name", comparison.simulated().name());
        measured.clockHz().ifPresent(hertz -> json.put("measured_frequency_hz", hertz));
        measured.durationUs().ifPresent(timeUs -> json.put("measured_us", timeUs));
        json.put("simulated_us", comparison.simulated().timeUs());
        json.put("measured_blocks", measured.blocks());
        json.put("simulated_blocks", comparison.simulatedBlocks());
        json.put("measured_longest_core_us", measured.longestCoreUs());
        json.put("simulated_longest_core_us", comparison.simulatedLongestCoreUs());
        json.put("bound", comparison.simulated().bottleneck().bound());
        Map<PipeKind, Map<String, Object>> pipes = new EnumMap<>(PipeKind.class);
        add(pipes, "measured", measured.pipes());
        add(pipes, "simulated", comparison.simulatedPipes());
        json.put("pipes", pipes);
        json.put("warnings", comparison.warnings());
        return json;
    }

    private static void add(
            Map<PipeKind, Map<String, Object>> pipes, String side, Map<PipeKind, KernelProfile.Busy> times) {
        times.forEach((pipe, busy) -> {
            Map<String, Object> own = pipes.computeIfAbsent(pipe, unseen -> Json.object());
            own.put(side + "_us", busy.meanUs());
            own.put(side + "_max_us", busy.mostUs());
        });
    }
}
