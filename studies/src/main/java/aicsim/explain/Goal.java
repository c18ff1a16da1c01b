package aicsim.explain;

import aicsim.hardware.chip.Limit;
import aicsim.input.Names;
import aicsim.result.CriticalPath;
import aicsim.result.Result;
import aicsim.result.StreamResult;
import aicsim.serve.Metric;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The figure to improve: the time of kernels that run once, the mean latency of the stream that suffers most from the others,
 * or that of a served model's requests.
 *
 * @param stream the one that the figure is about; 0 for a served model
 * @param latency the name of the figure among a {@link Rerun}'s latencies; empty if it is the time
 */
public record Goal(int stream, Optional<String> latency) {
    static Goal of(Result study) {
        if (study.serve().isPresent()) {
            return new Goal(0, Optional.of(Names.of(Metric.E2E)));
        }
        List<StreamResult> streams = study.streams();
        if (streams.size() == 1 && streams.get(0).spec().arrivals().count() == 1) {
            return new Goal(0, Optional.empty());
        }
        StreamResult worst = Collections.max(streams, Comparator.comparingDouble(StreamResult::slowdown));
        return new Goal(streams.indexOf(worst), Optional.of(worst.name()));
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

    /** The share of each cause in the critical paths of all that the figure is made of, the largest first. */
    Map<Limit, Double> causes(CriticalPath path) {
        return shares(CriticalPath.totalUs(work(path), CriticalPath.Part::cause));
    }

    List<CriticalPath.Part> work(CriticalPath path) {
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
