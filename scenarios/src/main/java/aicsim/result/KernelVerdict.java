package aicsim.result;

import static aicsim.result.Verdict.title;

import aicsim.hardware.aicore.PipeKind;
import aicsim.hardware.memory.Limit;
import aicsim.hardware.memory.Resource;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The one sentence that says why a kernel takes as long as it does. */
record KernelVerdict(KernelResult kernel) {
    /** A pipe that is busy for less than this share of the time after the launch does not explain that time. */
    private static final double SATURATED = 0.7;

    /** Times that are within this ratio count as alike. */
    private static final double ALIKE = 0.95;

    private static final double NOTABLE_LAUNCH = 0.2;

    String sentence() {
        Bottleneck bottleneck = kernel.bottleneck();
        if (bottleneck.bound().equals(Bottleneck.LAUNCH)) {
            return "Bound by the launch, which takes " + share(kernel.launchUs()) + " of the time" + waiting() + ".";
        }
        if (!bottleneck.ownTimesUs().isEmpty()) {
            return parts() + ".";
        }
        if (bottleneck.pipe() == PipeKind.DMA) {
            return "Bound by " + link().orElse("the DMA engine") + ".";
        }
        return busiest() + imbalance() + runnerUp() + launch() + waiting() + ".";
    }

    private String busiest() {
        Bottleneck bottleneck = kernel.bottleneck();
        String pipe = title(bottleneck.pipe());
        String busy = " busy " + share(bottleneck.busyUs()) + " of the time";
        if (bottleneck.busyUs() < SATURATED * (kernel.timeUs() - kernel.launchUs())) {
            return "The pipes overlap too little: the busiest, " + pipe
                    + link().map(link -> " (held by " + link + ")").orElse("") + ", is" + busy;
        }
        if (link().isPresent()) {
            return "Bound by " + link().get() + ", which keeps " + pipe + busy;
        }
        boolean loads = bottleneck.pipe() == PipeKind.MTE2 || bottleneck.pipe() == PipeKind.VECTOR_MTE2;
        return "Bound by " + (loads ? "one core's own rate of loading, which keeps " + pipe : pipe + ",") + busy;
    }

    /** Splits the time into the kernel's own parts and what memory adds. */
    private String parts() {
        Map<String, Double> partsUs = new TreeMap<>(kernel.bottleneck().ownTimesUs());
        partsUs.put("the launch", kernel.launchUs());
        double ownUs = partsUs.values().stream().reduce(0.0, Double::sum);
        partsUs.put(link().orElse(sharesLink() ? title(Resource.LINK) : "memory"), kernel.timeUs() - ownUs);
        List<Map.Entry<String, Double>> parts = partsUs.entrySet().stream()
                .filter(part -> part.getValue() >= 0.01 * kernel.timeUs())
                .sorted(Map.Entry.<String, Double>comparingByValue().reversed())
                .toList();
        return "Bound by " + parts.get(0).getKey() + ", which takes "
                + share(parts.get(0).getValue()) + " of the time"
                + parts.stream()
                        .skip(1)
                        .map(part -> "; " + part.getKey() + " takes " + share(part.getValue()))
                        .collect(Collectors.joining());
    }

    private boolean sharesLink() {
        int pipe = kernel.bottleneck().pipe().ordinal();
        return kernel.traffic().limitedPicos(pipe, Limit.LINK)
                > kernel.traffic().limitedPicos(pipe, Limit.HBM);
    }

    /** The shared link that sets the rate of the busiest pipe, if one does. */
    private Optional<String> link() {
        return switch (kernel.bottleneck().bound()) {
            case "hbm" -> Optional.of(title(Resource.HBM));
            case "l2_read" -> Optional.of(title(Resource.L2_READ));
            case "l2_write" -> Optional.of(title(Resource.L2_WRITE));
            case "hbm_limit" -> Optional.of("its stream's bw_hbm_limit");
            case "link" -> Optional.of(title(Resource.LINK));
            default -> Optional.empty();
        };
    }

    private String imbalance() {
        double mean = kernel.pipe(kernel.bottleneck().pipe()).busyUs();
        return mean > ALIKE * kernel.bottleneck().busyUs()
                ? ""
                : " on the busiest core (" + share(mean) + " on average)";
    }

    /** Relieving the busiest pipe gains little if the computing pipe is nearly as busy. */
    private String runnerUp() {
        PipeKind busiest = kernel.bottleneck().pipe();
        double busyUs = kernel.pipe(computing()).busyUs();
        return computing() != busiest && busyUs > ALIKE * kernel.pipe(busiest).busyUs()
                ? ", with " + title(computing()) + " close behind at " + share(busyUs)
                : "";
    }

    private String launch() {
        return kernel.launchUs() < NOTABLE_LAUNCH * kernel.timeUs()
                ? ""
                : "; the launch takes " + share(kernel.launchUs());
    }

    private PipeKind computing() {
        return kernel.pipe(PipeKind.CUBE).busyUs() > 0 ? PipeKind.CUBE : PipeKind.VECTOR;
    }

    private String waiting() {
        PipeKind pipe = computing();
        PipeTimes times = kernel.pipe(pipe);
        if (times.busyUs() == 0) {
            return "";
        }
        return "; " + title(pipe)
                + times.mainCause()
                        .map(cause -> " waited " + Decimals.micros(times.totalWaitUs()) + " us, "
                                + (times.waitUs().size() > 1 ? "mostly " : "") + "for " + title(cause)
                                + behind(pipe, cause))
                        .orElse(" never waited");
    }

    /** MTE1 only passes data on: when it is late, the pipe that fills L1 often is the reason. */
    private String behind(PipeKind waiter, PipeKind cause) {
        double waitedUs = kernel.pipe(waiter).waitUs().getOrDefault(cause, 0.0);
        return kernel.pipe(cause).waitUs().entrySet().stream()
                .filter(wait -> cause == PipeKind.MTE1 && wait.getKey() != waiter && 2 * wait.getValue() > waitedUs)
                .max(Comparator.comparingDouble(Map.Entry::getValue))
                .map(wait -> ", which waited for "
                        + (wait.getKey() == PipeKind.MTE3 ? "the vector cores" : title(wait.getKey())))
                .orElse("");
    }

    private String share(double micros) {
        return Decimals.fixed(100 * micros / kernel.timeUs(), 0) + "%";
    }
}
