package aicsim.cli.report;

import aicsim.cli.json.ExplanationJson;
import aicsim.cli.json.Json;
import aicsim.cli.text.ExplanationText;
import aicsim.cli.text.Text;
import aicsim.explain.Explanation;
import aicsim.hardware.chip.Limit;
import aicsim.result.CriticalPath.Mark;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** What {@code --explain} adds to the data of a page. */
final class ExplanationReport {
    private ExplanationReport() {}

    static Map<String, Object> of(Explanation explanation) {
        Map<String, Object> data = Json.object();
        data.put("figure", ExplanationText.figure(explanation));
        explanation.goal().latency().ifPresent(name -> data.put("latency_of", name));
        ExplanationText.work(explanation).ifPresent(sentence -> data.put("work", sentence));
        data.put("assumed", ExplanationText.assumed(explanation));
        data.put(
                "critical_path",
                explanation.path().byCause().entrySet().stream().map(total -> {
                    Map<String, Object> row = Json.object();
                    row.put("title", total.getKey().title());
                    row.put("us", total.getValue());
                    row.put("most_in", ExplanationText.mostlyIn(explanation, total.getKey()));
                    return row;
                }));
        data.put("given", ExplanationJson.rerun(explanation, explanation.given()));
        data.put("what_if", explanation.whatIf().stream().map(change -> {
            Map<String, Object> row = ExplanationJson.whatIf(explanation, change);
            row.put("options", change.rerun().set().stream().map(set -> Text.asOptions(List.of(set))));
            return row;
        }));
        data.put("rests_on", explanation.restsOn().stream().map(assumption -> {
            Map<String, Object> row = Json.object();
            row.put("key", assumption.key());
            row.put("value", assumption.value());
            row.put("source", assumption.source());
            row.put("effects", ExplanationText.effects(explanation, assumption));
            return row;
        }));
        data.put("cause_titles", Limit.ALL.stream().map(Limit::title));
        data.put("marks", explanation.path().marks().stream().map(ExplanationReport::packed));
        return data;
    }

    /** Start, end and cause; then, as far as it has them, core, unit and pipe. */
    private static List<Object> packed(Mark mark) {
        List<Object> packed = new ArrayList<>(List.of(
                CoreLog.nanos(mark.start()),
                CoreLog.nanos(mark.end()),
                mark.cause().ordinal()));
        mark.unit().ifPresent(unit -> packed.addAll(List.of(CoreLog.nameOf(unit), unit.kind())));
        mark.pipe().ifPresent(pipe -> packed.add(pipe.ordinal()));
        return packed;
    }
}
