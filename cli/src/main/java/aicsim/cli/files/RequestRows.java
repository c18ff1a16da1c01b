package aicsim.cli.files;

import aicsim.input.Names;
import aicsim.result.Decimals;
import aicsim.result.ServeResult;
import aicsim.result.ServedRequest;
import aicsim.result.TimeUse;
import aicsim.serve.Metric;
import aicsim.table.TableWriter;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** A row for each request of a served model. */
final class RequestRows {
    private RequestRows() {}

    static void write(ServeResult served, Writer out) throws IOException {
        List<String> header = new ArrayList<>(
                List.of("request", "arrival_us", "input_tokens", "output_tokens", "cached_tokens", "preemptions"));
        Metric.OF_A_REQUEST.forEach(metric -> header.add(Names.of(metric) + "_us"));
        TimeUse.ALL.forEach(use -> header.add(Names.of(use) + "_us"));
        header.addAll(List.of("good", "rejection"));
        out.write(TableWriter.line(header));
        for (ServedRequest request : served.requests()) {
            out.write(TableWriter.line(cells(request, served)));
        }
    }

    private static List<String> cells(ServedRequest request, ServeResult served) {
        List<String> cells = new ArrayList<>(List.of(
                Integer.toString(request.number() + 1),
                Decimals.plain(request.arrivalUs()),
                Integer.toString(request.inputTokens()),
                Integer.toString(request.outputTokens()),
                Integer.toString(request.cachedTokens()),
                Integer.toString(request.preemptions())));
        for (Metric metric : Metric.OF_A_REQUEST) {
            cells.add(request.has(metric) ? Decimals.plain(request.micros(metric)) : "");
        }
        if (request.has(Metric.E2E)) {
            request.spentUs(Metric.E2E).values().forEach(micros -> cells.add(Decimals.plain(micros)));
        } else {
            cells.addAll(Collections.nCopies(TimeUse.ALL.size(), ""));
        }
        cells.add(Boolean.toString(request.meets(served.spec().sloPicos())));
        cells.add(request.rejection().orElse(""));
        return cells;
    }
}
