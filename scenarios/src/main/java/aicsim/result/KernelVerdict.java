package aicsim.result;

import static aicsim.result.Verdict.title;

import aicsim.hardware.aicore.PipeKind;
import aicsim.hardware.chip.Limit;
import java.util.Comparator;
import java.util.Map;
import java.util.stream.Collectors;

/** The one sentence that says why a kernel takes as long as it does. */
record KernelVerdict(KernelResult kernel) {
    /** Times that are within this ratio count as alike. */
    private static final double ALIKE = 0.95;

    private static final double NOTABLE_LAUNCH = 0.2;

    String sentence() {
        Bottleneck bottleneck = kernel.bottleneck();
        if (bottleneck.limit().isEmpty()) {
            return "The pipes overlap too little: "
                    + title(bottleneck.load().pipe()) + " is busy only " + share(bottleneck.us()) + " of the time"
                    + imbalance() + launch() + waiting() + ".";
        }
        Limit limit = bottleneck.limit().get();
        String start = "Bound by " + limit.title();
        String takes = ", which takes " + share(bottleneck.us()) + " of the time";
        if (bottleneck.isSerial()) {
            return start + takes + parts() + ".";
        }
        if (limit == Limit.LAUNCH) {
            return start + takes + waiting() + ".";
        }
        PipeKind pipe = bottleneck.load().pipe();
        return start + (pipe.isScalar() || pipe == PipeKind.DMA ? takes : keepsBusy(limit)) + imbalance() + runnerUp()
                + launch() + waiting() + ".";
    }

    private String keepsBusy(Limit limit) {
        PipeLoad load = kernel.bottleneck().load();
        double us = kernel.bottleneck().us();
        return (limit == load.pipe().limit() ? "," : ", which keeps " + title(load.pipe())) + " busy " + share(us)
                + " of the time" + (us > ALIKE * load.busyUs() ? "" : " (" + share(load.busyUs()) + " in all)");
    }

    private String parts() {
        return kernel.bottleneck().othersUs().entrySet().stream()
                .filter(part -> part.getValue() >= 0.01 * kernel.timeUs())
                .sorted(Map.Entry.<Limit, Double>comparingByValue().reversed())
                .map(part -> "; " + part.getKey().title() + " takes " + share(part.getValue()))
                .collect(Collectors.joining());
    }

    private String imbalance() {
        PipeLoad load = kernel.bottleneck().load();
        double mean = kernel.pipe(load.pipe()).busyUs();
        return mean > ALIKE * load.busyUs() ? "" : " on the busiest core (" + share(mean) + " on average)";
    }

    private String runnerUp() {
        return kernel.bottleneck().othersUs().entrySet().stream()
                .map(second -> ", with " + second.getKey().title()
                        + (second.getValue() > kernel.bottleneck().load().busyUs()
                                ? " alongside at "
                                : " close behind at ")
                        + share(second.getValue()))
                .collect(Collectors.joining());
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
