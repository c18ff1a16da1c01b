package aicsim.cli.json;

import aicsim.hardware.aicore.PipeKind;
import aicsim.input.Names;
import aicsim.profile.Coverage;
import aicsim.profile.Omissions;
import aicsim.profile.Task;
import aicsim.result.field.ChipJson;
import aicsim.triage.Finding;
import aicsim.triage.SimulatedKernel;
import aicsim.triage.Triage;
import java.util.EnumMap;
import java.util.Map;

/** What {@code triage --json} prints. A time that was not collected has no field. */
public final class TriageJson {
    private TriageJson() {}

    public static Map<String, Object> of(Triage triage) {
        Coverage coverage = triage.coverage();
        Map<String, Object> json = Json.document();
        json.put("chip", ChipJson.of(triage.chip()));
        json.put("rows", coverage.rows());
        json.put("simulated_rows", coverage.imported());
        json.put("skipped_rows", coverage.omittedRows());
        json.put("unselected_rows", coverage.unselected());
        coverage.share().ifPresent(share -> json.put("covered_share", share));
        json.put("measured_us", coverage.importedUs());
        json.put("simulated_us", triage.simulatedUs());
        json.put("simulated_in_step_us", triage.simulatedInStepUs());
        triage.sumError().ifPresent(error -> json.put("sum_error", error));
        triage.medianError().ifPresent(error -> json.put("median_error", error));
        json.put("recoverable_us", triage.recoverableUs());
        json.put("above_range_us", triage.aboveRangeUs());
        json.put("unjudged_us", triage.unjudgedUs());
        json.put("kernels", triage.findings().stream().map(TriageJson::kernel).toList());
        json.put("skipped", coverage.omitted().stream().map(TriageJson::skipped).toList());
        json.put("warnings", triage.warnings());
        return json;
    }

    private static Map<String, Object> kernel(Finding finding) {
        Task measured = finding.measured();
        SimulatedKernel simulated = finding.simulated();
        Map<String, Object> json = Json.object();
        json.put("name", measured.label().name());
        json.put("type", measured.label().type());
        json.put("line", measured.label().place().line());
        json.put("count", finding.count());
        json.put("kernel", measured.kernel().toPlain());
        json.put("basis", Names.of(measured.kernel().basis()));
        json.put("guesses", measured.kernel().guesses());
        json.put("measured_us", measured.durationUs());
        json.put("measured_min_us", finding.minUs());
        json.put("measured_max_us", finding.maxUs());
        json.put("simulated_us", simulated.timeUs());
        json.put("simulated_warm_us", simulated.warmUs());
        json.put("simulated_dirty_us", simulated.dirtyUs());
        json.put("simulated_in_step_us", finding.inStep().timeUs());
        json.put("simulated_high_us", finding.inStep().highUs());
        json.put("recoverable_us", finding.recoverableUs());
        finding.aboveRangeUs().ifPresent(aboveUs -> json.put("above_range_us", aboveUs));
        json.put("cause", finding.diagnosis().cause());
        json.put("reason", finding.diagnosis().reason());
        json.put("bound", simulated.bound());
        Map<PipeKind, Map<String, Object>> pipes = new EnumMap<>(PipeKind.class);
        measured.pipeUs().forEach((pipe, busyUs) -> pipes.computeIfAbsent(pipe, unseen -> Json.object())
                .put("measured_us", busyUs));
        finding.simulatedPipeUs().forEach((pipe, busyUs) -> pipes.computeIfAbsent(pipe, unseen -> Json.object())
                .put("simulated_us", busyUs));
        json.put("pipes", pipes);
        return json;
    }

    private static Map<String, Object> skipped(Omissions.Group group) {
        Map<String, Object> json = Json.object();
        json.put("type", group.type());
        json.put("reason", group.reason());
        json.put("broken", group.isFault());
        json.put("count", group.rows());
        json.put("total_us", group.totalUs());
        json.put("first_lines", group.lines());
        return json;
    }
}
