package aicsim.cli.report;

import aicsim.cli.files.OutputFile;
import aicsim.cli.json.Json;
import aicsim.core.Picos;
import aicsim.input.Names;
import aicsim.result.Decimals;
import aicsim.result.ServeResult;
import aicsim.result.ServedRequest;
import aicsim.result.TimeUse;
import aicsim.serve.Metric;
import aicsim.serve.ServeSpec;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The page of a served model. It has no list that grows with the number of requests. */
final class ServeReport {
    private static final int MOST_SLOWEST = 15;
    private static final int MOST_REJECTED = 5;

    private ServeReport() {}

    /** @param data what the page of any run has */
    static void write(OutputFile file, Map<String, Object> data, ServeResult served) {
        ServeSpec spec = served.spec();
        data.put("rejections", rejections(served));
        data.put("good", served.good());
        data.put("model", spec.config().source());
        data.put("ranks", spec.rank().deployment().tensorRanks());
        data.put("peak_kv_use", served.peakKvUse());
        data.put("max_num_seqs", spec.limits().sequences());
        spec.requests().perSecond().ifPresent(rate -> data.put("offered_per_s", rate));
        spec.requests().concurrency().ifPresent(clients -> data.put("concurrency", clients));
        data.put("warnings", spec.warnings().messages());
        data.put("use_names", TimeUse.ALL.stream().map(use -> List.of(use, use.title())));
        Map<Metric, Object> metrics = new EnumMap<>(Metric.class);
        Metric.OF_A_REQUEST.forEach(metric -> metrics.put(metric, metric(served, metric)));
        data.put("metrics", metrics);
        data.put("load", load(served.load()));
        Page.write(
                file,
                data,
                "percentiles.js",
                "explain.js",
                "serve/latency.js",
                "serve/requests.js",
                "serve/load.js",
                "serve/page.js");
    }

    private static Stream<Map<String, Object>> rejections(ServeResult served) {
        return served.rejections().entrySet().stream().map(rejection -> {
            Map<String, Object> data = Json.object();
            data.put("reason", rejection.getKey());
            data.put("requests", rejection.getValue().size());
            data.put("first", rejection.getValue().stream().limit(MOST_REJECTED));
            return data;
        });
    }

    private static Map<String, Object> metric(ServeResult served, Metric metric) {
        Map<String, Object> explained = Json.object();
        ServeResult.EXPLAINED.forEach(percentile -> served.at(metric, percentile)
                .ifPresent(request -> explained.put("p" + percentile, request(request, metric))));
        Map<String, Object> data = Json.object();
        data.put("explained", explained);
        data.put("slowest", slowest(served, metric).map(request -> request(request, metric)));
        Long limit = served.spec().sloPicos().get(metric);
        if (limit != null) {
            List<ServedRequest> misses = served.missing(metric);
            Map<TimeUse, Double> meanUs = ServedRequest.totalUs(misses, metric);
            meanUs.replaceAll((use, totalUs) -> totalUs / misses.size());
            data.put("limit_us", Picos.toMicros(limit.doubleValue()));
            data.put("misses", misses.size());
            data.put("misses_spent_us", meanUs);
        }
        return data;
    }

    private static Stream<ServedRequest> slowest(ServeResult served, Metric metric) {
        record Timed(ServedRequest request, double picos) {}
        return served.requests().stream()
                .filter(request -> request.has(metric))
                .map(request -> new Timed(request, request.picos(metric)))
                .sorted(Comparator.comparingDouble(Timed::picos).reversed())
                .limit(MOST_SLOWEST)
                .map(Timed::request);
    }

    /** With what it spent on one metric. */
    private static Map<String, Object> request(ServedRequest request, Metric explained) {
        Map<String, Object> data = Json.object();
        data.put("number", request.number() + 1);
        data.put("arrival_us", request.arrivalUs());
        data.put("input_tokens", request.inputTokens());
        data.put("cached_tokens", request.cachedTokens());
        data.put("output_tokens", request.outputTokens());
        data.put("preemptions", request.preemptions());
        Metric.OF_A_REQUEST.stream()
                .filter(request::has)
                .forEach(metric -> data.put(Names.of(metric) + "_us", request.micros(metric)));
        data.put("spent_us", request.spentUs(explained));
        return data;
    }

    private static Map<String, Object> load(List<ServeResult.LoadBin> bins) {
        Map<String, Object> data = Json.object();
        data.put("start_us", bins.stream().map(ServeResult.LoadBin::startUs));
        data.put("running", bins.stream().map(bin -> Decimals.charted(bin.running())));
        data.put("waiting", bins.stream().map(bin -> Decimals.charted(bin.waiting())));
        data.put("kv_use", bins.stream().map(bin -> Decimals.charted(bin.kvUse())));
        return data;
    }
}
