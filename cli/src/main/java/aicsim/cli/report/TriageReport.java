package aicsim.cli.report;

import static java.util.Objects.requireNonNull;

import aicsim.cli.files.OutputFile;
import aicsim.cli.json.TriageJson;
import aicsim.cli.text.CoverageText;
import aicsim.cli.text.TriageText;
import aicsim.triage.Finding;
import aicsim.triage.Triage;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The page of a triage. Its data is the command's JSON, cut to the kernels that matter most. */
public final class TriageReport {
    private static final int MOST_ROWS = 300;

    private TriageReport() {}

    public static void write(OutputFile file, Triage triage) {
        Map<String, Object> data = TriageJson.of(triage);
        for (String key : List.of("kernels", "skipped")) {
            List<?> all = (List<?>) requireNonNull(data.get(key));
            data.put(key, all.stream().limit(MOST_ROWS).toList());
            data.put(key + "_count", all.size());
        }
        data.put("excess", TriageText.excess(triage));
        data.put("file", triage.file().getFileName());
        data.put(
                "coverage", CoverageText.summary(triage.coverage(), "simulated").strip());
        data.put("more", triage.findings().stream().limit(MOST_ROWS).map(TriageReport::more));
        data.put(
                "guessed_above_range_us",
                triage.findings().stream()
                        .filter(finding ->
                                !finding.measured().kernel().guesses().isEmpty())
                        .mapToDouble(finding -> finding.aboveRangeUs().orElse(0.0))
                        .sum());
        Page.write(file, data, "parity.js", "triage.js");
    }

    /** What the text says of a kernel, and the JSON does not. */
    private static Map<String, Object> more(Finding finding) {
        return new TreeMap<>(Map.of(
                "work", finding.simulated().summary(),
                "measured_cores", finding.measured().blockDim(),
                "simulated_cores", finding.simulated().pipes().blocks()));
    }
}
