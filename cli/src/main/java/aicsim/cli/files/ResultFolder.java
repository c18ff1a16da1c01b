package aicsim.cli.files;

import aicsim.cli.json.Json;
import aicsim.cli.json.ResultJson;
import aicsim.core.stats.Latencies;
import aicsim.explain.Explanation;
import aicsim.result.Result;
import aicsim.scenario.Scenario;
import aicsim.study.Replications;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The files of {@code --out}. */
public final class ResultFolder {
    private static final String RESULT = "result.json";
    private static final String PIPES = "PipeUtilization.csv";
    private static final String REQUESTS = "requests.csv";
    private static final String LOG = "latency.hlog";
    private static final String PERCENTILES = ".hgrm";

    private final OutputFolder folder;

    /** Reserves every file that a run of the scenario may write. */
    public ResultFolder(Path path, Scenario scenario) {
        this.folder = new OutputFolder(path);
        List.of(RESULT, scenario.serve().isPresent() ? REQUESTS : PIPES, LOG).forEach(folder::reserve);
        HistogramFiles.possibleNames(scenario).forEach(name -> folder.reserve(name + PERCENTILES));
    }

    public void write(Replications study, Optional<Explanation> explanation) {
        Result result = study.merged();
        folder.write(RESULT, out -> Json.write(out, ResultJson.of(study, explanation)));
        result.serve()
                .ifPresentOrElse(
                        served -> folder.write(REQUESTS, out -> RequestRows.write(served, out)),
                        () -> folder.write(PIPES, out -> PipeUtilization.write(result, out)));
        Map<String, Latencies> histograms = HistogramFiles.byName(result);
        histograms.forEach((name, latencies) ->
                folder.write(name + PERCENTILES, out -> out.write(HistogramFiles.percentiles(latencies))));
        folder.write(LOG, out -> out.write(HistogramFiles.log(histograms, result.timeUs())));
    }
}
