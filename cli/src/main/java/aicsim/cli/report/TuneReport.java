package aicsim.cli.report;

import aicsim.cli.files.OutputFile;
import aicsim.cli.json.TuningJson;
import aicsim.cli.text.ChipText;
import aicsim.tune.Tuning;
import java.util.Map;

/** The page of a search for tilings. Its data is the command's JSON. */
public final class TuneReport {
    private TuneReport() {}

    public static void write(OutputFile file, Tuning tuning) {
        Map<String, Object> data = TuningJson.of(tuning);
        data.put(
                "chip",
                ChipText.headline(tuning.scenario().chip(), tuning.scenario().timing())
                        .strip());
        data.put("work", tuning.library().kernel().description().summary());
        data.put("near_tie", Tuning.NEAR_TIE);
        Page.write(file, data, "tune.js");
    }
}
