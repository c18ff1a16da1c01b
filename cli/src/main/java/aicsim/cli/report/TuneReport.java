package aicsim.cli.report;

import aicsim.cli.files.OutputFile;
import aicsim.cli.json.TuningJson;
import aicsim.cli.text.ChipText;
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
        data.put("work", tuning.given().kernel().description().summary());
        data.put("given_name", tuning.givenName());
        List<Trial> rows =
                Stream.concat(tuning.best().stream(), Stream.of(tuning.given())).toList();
        data.put("changes", rows.stream().map(tuning::changes).toList());
        data.put("options", rows.stream().map(row -> Text.asOptions(row.set())).toList());
        data.put("near_tie", Tuning.NEAR_TIE);
        Page.write(file, data, "tune.js");
    }
}
