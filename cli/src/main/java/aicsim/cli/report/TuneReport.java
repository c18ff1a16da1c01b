package aicsim.cli.report;

import aicsim.cli.files.OutputFile;
import aicsim.cli.files.ScenarioYaml;
import aicsim.cli.json.Json;
import aicsim.cli.json.TuningJson;
import aicsim.cli.text.ChipText;
import aicsim.cli.text.KernelText;
import aicsim.cli.text.Text;
import aicsim.tune.Trial;
import aicsim.tune.Tuning;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The page of a search for tilings. Its data is the command's JSON, and what the text adds to that. */
public final class TuneReport {
    private TuneReport() {}

    public static void write(OutputFile file, Tuning tuning) {
        Map<String, Object> data = TuningJson.of(tuning);
        data.put(
                "chip",
                ChipText.headline(tuning.scenario().chip(), tuning.scenario().timing())
                        .strip());
        data.put("work", KernelText.work(tuning.spec()));
        data.put("given_name", tuning.givenName());
        List<Trial> rows =
                Stream.concat(tuning.best().stream(), Stream.of(tuning.given())).toList();
        data.put("changes", rows.stream().map(tuning::changes).toList());
        data.put("copies", rows.stream().map(trial -> copies(tuning, trial)));
        data.put("near_tie", Tuning.NEAR_TIE);
        Page.write(file, data, "tune.js");
    }

    /**
     * The ways to get a trial. YAML's merge key is the one line that fits a mapping in block style and in flow style. It
     * yields to keys that are there already, so it is offered only where the trial changes none of those.
     */
    private static Map<String, Object> copies(Tuning tuning, Trial trial) {
        Map<String, Object> written = tuning.writtenKeys();
        Map<String, Object> keys = tuning.keysOf(trial);
        Map<String, Object> copies = Json.object();
        copies.put("kernel", Page.inPieces(ScenarioYaml.exactFlow(keys)));
        copies.put("options", Page.inPieces(Text.asOptions(trial.set())));
        if (keys.entrySet().containsAll(written.entrySet())) {
            keys.keySet().removeAll(written.keySet());
            copies.put("keys", Page.inPieces(keys.isEmpty() ? "" : "<<: " + ScenarioYaml.exactFlow(keys)));
        }
        return copies;
    }
}
