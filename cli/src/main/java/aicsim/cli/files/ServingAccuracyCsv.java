package aicsim.cli.files;

import aicsim.input.Names;
import aicsim.result.Decimals;
import aicsim.table.TableWriter;
import aicsim.validate.BadRow;
import aicsim.validate.CaseOrigin;
import aicsim.validate.ServingAccuracy;
import aicsim.validate.ServingFigure;
import aicsim.validate.ServingPrediction;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The table of {@code validate --out} for serving runs: a row for each, run or not, in the order of the input. */
public final class ServingAccuracyCsv {
    private ServingAccuracyCsv() {}

    public static void write(ServingAccuracy accuracy, Writer out) throws IOException {
        List<String> header = new ArrayList<>(List.of("place", "id", "source", "config", "chip", "statistic"));
        for (ServingFigure figure : ServingFigure.values()) {
            header.addAll(List.of(figure.column(), Names.of(figure), errorColumn(figure)));
        }
        header.addAll(List.of("skipped", "error"));

        Map<Integer, Map<String, String>> rows = new TreeMap<>();
        accuracy.points().forEach(point -> fill(start(point.origin(), rows), point));
        for (BadRow row : accuracy.skipped()) {
            start(row.origin(), rows).put("skipped", row.reason());
        }
        for (BadRow row : accuracy.badRows()) {
            start(row.origin(), rows).put("error", row.reason());
        }
        out.write(TableWriter.line(header));
        for (Map<String, String> cells : rows.values()) {
            out.write(TableWriter.line(
                    header.stream().map(name -> cells.getOrDefault(name, "")).toList()));
        }
    }

    private static Map<String, String> start(CaseOrigin origin, Map<Integer, Map<String, String>> rows) {
        Map<String, String> cells = new HashMap<>(Map.of("place", origin.place().toString(), "id", origin.id()));
        rows.put(origin.number(), cells);
        return cells;
    }

    private static void fill(Map<String, String> cells, ServingPrediction point) {
        cells.put("source", point.measurement().source());
        cells.put("config", point.config());
        cells.put("chip", point.scenario().chip().name());
        cells.put("statistic", Names.of(point.measurement().statistic()));
        for (ServingFigure figure : ServingFigure.values()) {
            point.measured(figure).ifPresent(value -> cells.put(figure.column(), Decimals.plain(value)));
            point.simulated(figure).ifPresent(value -> cells.put(Names.of(figure), Decimals.plain(value)));
            point.error(figure).ifPresent(error -> cells.put(errorColumn(figure), Decimals.plain(error)));
        }
    }

    private static String errorColumn(ServingFigure figure) {
        return Names.of(figure).replace("_ms", "") + "_error";
    }
}
