package aicsim.cli.text;

import static aicsim.result.Decimals.fixed;
import static aicsim.result.Decimals.micros;

import aicsim.input.Names;
import aicsim.kernel.matmul.spec.BufferUse;
import aicsim.kernel.matmul.spec.Tiling;
import aicsim.scenario.Scenario;
import aicsim.tune.TimedTiling;
import aicsim.tune.Tuning;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The outcome of {@code tune}: a ranking, and each tiling on one line, ready to paste. */
public final class TuningText {
    private TuningText() {}

    public static String of(Tuning tuning) {
        Map<String, TimedTiling> rows = new LinkedHashMap<>();
        tuning.best().forEach(timed -> rows.put(Integer.toString(rows.size() + 1), timed));
        rows.put("library", tuning.library());

        Scenario scenario = tuning.scenario();
        StringBuilder text =
                new StringBuilder(Text.printable(tuning.library().kernel().shape() + " on "
                        + scenario.chip().name() + ", " + Names.of(scenario.timing()) + " timing"));
        text.append("\n\n").append(table(tuning, rows)).append('\n');
        text.append(Text.paragraph("~ is within " + fixed(100 * Tuning.NEAR_TIE, 0)
                + "% of the fastest: a near-tie, which only the real chip can decide."));
        text.append(Text.paragraph(coverage(tuning)));
        text.append("\nTo paste into a kernel:\n");
        rows.forEach((name, timed) -> text.append("  # " + name + "\n  " + keys(timed) + "\n"));
        return text.toString();
    }

    private static TextTable table(Tuning tuning, Map<String, TimedTiling> rows) {
        TextTable table = new TextTable(
                "lrlrlllrrrrrr",
                "rank",
                "time us",
                "",
                "speedup",
                "bound",
                "strategy",
                "base",
                "cores",
                "L1",
                "L0A",
                "L0B",
                "L0C",
                "UB");
        rows.forEach((name, timed) -> {
            Tiling tiling = timed.kernel().tiling();
            List<String> cells = new ArrayList<>(List.of(
                    name,
                    micros(timed.timeUs()),
                    tuning.isNearTie(timed) ? "~" : "",
                    fixed(tuning.speedup(timed), 3),
                    timed.bound(),
                    strategy(tiling),
                    tiling.baseM() + "x" + tiling.baseN() + "x" + tiling.baseK(),
                    Integer.toString(timed.kernel().cores())));
            timed.kernel().footprint().buffers().forEach(use -> cells.add(share(use)));
            table.add(cells.toArray(String[]::new));
        });
        return table;
    }

    private static String strategy(Tiling tiling) {
        return tiling.strategy()
                + tiling.fullLoad().map(side -> " " + side.role()).orElse("")
                + (tiling.splitK() > 1 ? " /" + tiling.splitK() : "");
    }

    private static String share(BufferUse use) {
        return use.bytes() == 0 ? "-" : fixed(100 * use.bytes() / (double) use.capacity(), 0) + "%";
    }

    private static String coverage(Tuning tuning) {
        String done = "Simulated " + Text.count(tuning.simulated(), "tiling") + ". Lower bounds ruled out "
                + tuning.pruned() + " of " + Text.count(tuning.partitions(), "way") + " to cut the work";
        if (tuning.unfinished() == 0) {
            return done + ", and the rest were searched in full.";
        }
        boolean mightWin = tuning.lowerBoundUs() < tuning.best().get(0).timeUs();
        return done + ". The budget left " + tuning.unfinished() + " unfinished, of which none can "
                + (mightWin ? "take less than " + micros(tuning.lowerBoundUs()) + " us." : "beat the first.");
    }

    private static String keys(TimedTiling timed) {
        return timed.kernel().tiling().keys().toPlain().entrySet().stream()
                .map(key -> key.getKey() + ": " + key.getValue())
                .collect(Collectors.joining(", "));
    }
}
