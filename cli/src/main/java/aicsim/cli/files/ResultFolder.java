package aicsim.cli.files;

import aicsim.cli.json.Json;
import aicsim.cli.json.ResultJson;
import aicsim.core.stats.Latencies;
import aicsim.result.Result;
import aicsim.study.Replications;
import java.nio.file.Path;
import java.util.Map;

/** The files of {@code --out}. */
public final class ResultFolder {
    /** The one that {@code run} can read again. */
    public static final String RESULT = "result.json";

    private final Path folder;

    public ResultFolder(Path folder) {
        this.folder = OutputFile.makeFolder(folder);
    }

    public void write(Replications study) {
        Result result = study.merged();
        OutputFile.write(folder.resolve(RESULT), out -> Json.write(out, ResultJson.of(study)));
        OutputFile.write(folder.resolve("PipeUtilization.csv"), out -> PipeUtilization.write(result, out));
        Map<String, Latencies> histograms = HistogramFiles.byName(result);
        histograms.forEach((name, latencies) -> save(name + ".hgrm", HistogramFiles.percentiles(latencies)));
        save("latency.hlog", HistogramFiles.log(histograms, result.timeUs()));
    }

    private void save(String name, String text) {
        OutputFile.write(folder.resolve(name), out -> out.write(text));
    }
}
