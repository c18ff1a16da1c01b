package aicsim.cli.text;

import static aicsim.result.Decimals.fixed;
import static aicsim.result.Decimals.micros;

import aicsim.input.Names;
import aicsim.kernel.matmul.Matmul;
import aicsim.kernel.matmul.spec.BufferUse;
import aicsim.kernel.matmul.spec.Tiling;
import aicsim.scenario.Scenario;
import aicsim.tune.CutCoverage;
import aicsim.tune.Trial;
import aicsim.tune.Tuning;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The outcome of {@code tune}: a ranking, and how to get each row. */
public final class TuningText {

    /** One column of the ranking. */
    private record RankingColumn(String title, char alignment, Function<Trial, String> cell) {}

    private TuningText() {}

    public static String of(Tuning tuning) {
        Map<String, Trial> rows = new LinkedHashMap<>();
        tuning.best().forEach(trial -> rows.put(Integer.toString(rows.size() + 1), trial));
        rows.put(tuning.givenName(), tuning.given());
        Scenario scenario = tuning.scenario();
        StringBuilder text = new StringBuilder(
                Text.printable((tuning.hasCompany() ? tuning.spec().name() + ": " : "")
                        + KernelText.work(tuning.spec()) + " on "
                        + scenario.chip().name() + ", " + Names.of(scenario.timing()) + " timing"));
        text.append("\n\n").append(table(tuning, rows)).append('\n');
        notes(tuning).forEach(note -> text.append(Text.paragraph(note)));

        boolean pastes = tuning.cuts().isPresent() && !tuning.hasCompany();
        if (!pastes && tuning.best().size() == 1) {
            return text.toString();
        }
        text.append(
                pastes
                        ? "\nTo paste into a kernel, or to add to these options:\n"
                        : "\nTo add to these options in 'aicsim run':\n");
        rows.forEach((name, trial) -> {
            if (pastes || !trial.set().isEmpty()) {
                text.append("  # " + name + "\n");
                text.append(pastes ? "  " + inline(trial.kernel().description().tiling()) + "\n" : "");
                text.append(trial.set().isEmpty() ? "" : "  " + Text.printable(Text.asOptions(trial.set())) + "\n");
            }
        });
        return text.toString();
    }

    private static TextTable table(Tuning tuning, Map<String, Trial> rows) {
        List<RankingColumn> columns = columns(tuning);
        TextTable table = new TextTable(
                columns.stream().map(column -> String.valueOf(column.alignment)).reduce("l", String::concat),
                Stream.concat(Stream.of("rank"), columns.stream().map(RankingColumn::title))
                        .toArray(String[]::new));
        rows.forEach((name, trial) ->
                table.add(Stream.concat(Stream.of(name), columns.stream().map(column -> column.cell.apply(trial)))
                        .toArray(String[]::new)));
        return table;
    }

    private static List<RankingColumn> columns(Tuning tuning) {
        List<RankingColumn> columns = new ArrayList<>();
        columns.add(new RankingColumn(
                tuning.hasCompany() ? "latency us" : "time us", 'r', trial -> micros(trial.latencyUs())));
        columns.add(new RankingColumn("", 'l', trial -> tuning.isNearTie(trial) ? "~" : ""));
        columns.add(new RankingColumn("speedup", 'r', trial -> fixed(tuning.speedup(trial), 3)));
        if (tuning.hasCompany()) {
            columns.add(new RankingColumn("kernel us", 'r', trial -> micros(trial.timeUs())));
        }
        if (!tuning.given().neighboursUs().isEmpty()) {
            columns.add(
                    new RankingColumn("neighbour", 'l', trial -> trial.set().isEmpty() ? "" : worstHit(tuning, trial)));
        }
        columns.add(new RankingColumn("bound", 'l', Trial::bound));
        if (tuning.given().kernel() instanceof Matmul matmul && !tuning.hasCompany()) {
            columns.add(new RankingColumn("strategy", 'l', ofMatmul(kernel -> strategy(kernel.tiling()))));
            columns.add(new RankingColumn(
                    "base",
                    'l',
                    ofMatmul(kernel -> kernel.tiling().baseM() + "x"
                            + kernel.tiling().baseN() + "x" + kernel.tiling().baseK())));
            columns.add(new RankingColumn(
                    "cores", 'r', trial -> Integer.toString(trial.kernel().cores())));
            List<BufferUse> buffers = matmul.footprint().buffers();
            IntStream.range(0, buffers.size())
                    .forEach(at -> columns.add(new RankingColumn(
                            buffers.get(at).buffer(),
                            'r',
                            ofMatmul(
                                    kernel -> share(kernel.footprint().buffers().get(at))))));
        } else {
            columns.add(new RankingColumn(
                    "changes", 'l', trial -> trial.set().isEmpty() ? "none" : inline(tuning.changes(trial))));
        }
        return columns;
    }

    private static Function<Trial, String> ofMatmul(Function<Matmul, String> cell) {
        return trial -> cell.apply((Matmul) trial.kernel());
    }

    private static String worstHit(Tuning tuning, Trial trial) {
        String name = Collections.max(
                trial.neighboursUs().keySet(), Comparator.comparingDouble(other -> tuning.slowdown(trial, other)));
        return name + " " + ErrorTable.signed(tuning.slowdown(trial, name) - 1);
    }

    private static String strategy(Tiling tiling) {
        return tiling.strategy()
                + tiling.fullLoad().map(side -> " " + side.role()).orElse("")
                + (tiling.splitK() > 1 ? " /" + tiling.splitK() : "");
    }

    private static String share(BufferUse use) {
        return use.bytes() == 0 ? "-" : fixed(100 * use.bytes() / (double) use.capacity(), 0) + "%";
    }

    private static List<String> notes(Tuning tuning) {
        List<String> notes = new ArrayList<>();
        if (tuning.speedup(tuning.best().get(0)) <= 1) {
            notes.add("Nothing that was tried beats the kernel as it stands.");
        }
        if (tuning.hasCompany()) {
            notes.add("Ranked by the mean latency of stream "
                    + Names.quote(tuning.stream().name()) + "."
                    + (tuning.given().neighboursUs().isEmpty()
                            ? ""
                            : " The neighbour is the stream whose latency fares worst."));
        }
        notes.add("~ is within " + fixed(100 * Tuning.NEAR_TIE, 0) + "% "
                + (tuning.hasCompany() ? "of the kernel's time from the best" : "of the fastest")
                + ": a near-tie, which only the real chip can decide.");
        notes.add("Simulated " + Text.count(tuning.simulated(), "tiling")
                + (tuning.hasCompany() ? ", " + tuning.replayed() + " of them in the whole scenario." : ".")
                + tuning.cuts()
                        .map(cuts -> (tuning.hasCompany() ? " On an idle chip, lower" : " Lower") + coverage(cuts))
                        .orElse("")
                + (tuning.skipped() > 0
                        ? " The budget left " + Text.count(tuning.skipped(), "change") + " to these rows untried."
                        : ""));
        return notes;
    }

    private static String coverage(CutCoverage cuts) {
        String done = " bounds ruled out " + cuts.pruned() + " of " + Text.count(cuts.partitions(), "way")
                + " to cut the work";
        if (cuts.unfinished() == 0) {
            return done + ", and the rest were searched in full.";
        }
        boolean mightWin = cuts.lowerBoundUs() < cuts.fastestUs();
        return done + ". The budget left " + cuts.unfinished() + " unfinished, of which none can "
                + (mightWin ? "take less than " + micros(cuts.lowerBoundUs()) + " us." : "beat the fastest.");
    }

    private static String inline(Map<String, ?> keys) {
        return keys.entrySet().stream()
                .map(key -> key.getKey() + ": " + key.getValue())
                .collect(Collectors.joining(", "));
    }
}
