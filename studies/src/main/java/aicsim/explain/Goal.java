package aicsim.explain;

import aicsim.hardware.chip.Limit;
import aicsim.input.Names;
import aicsim.result.CriticalPath;
import aicsim.result.Result;
import aicsim.result.StreamResult;
import aicsim.scenario.Scenario;
import aicsim.scenario.StreamSpec;
import aicsim.serve.Metric;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The figure to improve: the time of one job, the mean latency of the stream that suffers most from the others, or that of a
 * served model's requests.
 *
 * @param stream the one that suffers most or, if none does, whose requests take longest; 0 for a served model
 * @param latency the name of the figure among a {@link Rerun}'s latencies; empty if it is the time
 */
public record Goal(int stream, Optional<String> latency) {
    static Goal of(Result study) {
        if (study.serve().isPresent()) {
            return new Goal(0, Optional.of(Names.of(Metric.E2E)));
        }
        List<StreamResult> streams = study.streams();
        StreamResult worst = Collections.max(
                streams,
                Comparator.comparingDouble(
                                (StreamResult each) -> Math.max(1 + SharingProposals.NOTABLE, each.slowdown()))
                        .thenComparingDouble(StreamResult::meanLatencyUs));
        return new Goal(
                streams.indexOf(worst), isOneJob(study.scenario()) ? Optional.empty() : Optional.of(worst.name()));
    }

    /** Its kernels run once, in one stream or in streams that wait for each other. */
    private static boolean isOneJob(Scenario scenario) {
        List<StreamSpec> streams = scenario.streams();
        return streams.stream().allMatch(each -> each.arrivals().count() == 1)
                && (streams.size() == 1
                        || !scenario.ties().isEmpty()
                        || streams.stream().anyMatch(each -> !each.after().isEmpty()));
    }

    Rerun rerun(List<String> set, Result result) {
        Map<String, Double> latenciesUs = new LinkedHashMap<>();
        if (latency.isPresent()) {
            result.streams().forEach(each -> latenciesUs.put(each.name(), each.meanLatencyUs()));
            result.serve()
                    .ifPresent(served -> Metric.OF_A_REQUEST.forEach(metric -> latenciesUs.put(
                            Names.of(metric), served.latency(metric).meanMicros())));
        }
        return new Rerun(set, result.timeUs(), latency.map(latenciesUs::get).orElse(result.timeUs()), latenciesUs);
    }

    /** The share of each cause in some work, the largest first. */
    static Map<Limit, Double> causesIn(List<CriticalPath.Part> work) {
        return shares(CriticalPath.totalUs(work, CriticalPath.Part::cause));
    }

    /** A time is made of the kernels on the run's path, and a latency of all executions of its stream's. */
    List<CriticalPath.Part> work(CriticalPath path) {
        if (latency.isEmpty()) {
            return path.parts().stream().filter(part -> part.site().isPresent()).toList();
        }
        return path.work().stream()
                .filter(part -> part.site().map(site -> site.stream() == stream).orElse(true))
                .toList();
    }

    static <K> Map<K, Double> shares(Map<K, Double> amounts) {
        double whole = amounts.values().stream().reduce(0.0, Double::sum);
        Map<K, Double> shares = new LinkedHashMap<>(amounts);
        shares.replaceAll((key, amount) -> amount / whole);
        return shares;
    }
}
