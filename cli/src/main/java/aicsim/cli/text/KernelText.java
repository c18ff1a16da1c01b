package aicsim.cli.text;

import static aicsim.result.Decimals.micros;
import static aicsim.result.Decimals.percent;

import aicsim.hardware.aicore.PipeKind;
import aicsim.hardware.memory.Channel;
import aicsim.input.Names;
import aicsim.input.Quantity;
import aicsim.kernel.Description;
import aicsim.result.Decimals;
import aicsim.result.KernelResult;
import aicsim.result.Verdict;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** One kernel in full, or several in a table. */
final class KernelText {
    private KernelText() {}

    static String of(KernelResult kernel) {
        Description description = kernel.description();
        StringBuilder text = new StringBuilder(Text.printable(kernel.name() + ": " + work(kernel)));
        text.append(" on ")
                .append(
                        kernel.spec().largest().cores() == 0
                                ? "DMA"
                                : Text.count(kernel.spec().largest().cores(), "core"))
                .append('\n');
        text.append(Text.paragraph(times(kernel))).append(Text.paragraph(Verdict.of(kernel)));
        if (!description.tiling().isEmpty()) {
            text.append(Text.paragraph("Tiling (" + description.reason() + "): " + tiling(description.tiling())));
        }
        return text.append(pipes(kernel))
                .append(Text.paragraph(traffic(kernel)))
                .toString();
    }

    static String table(List<KernelResult> kernels) {
        TextTable table =
                new TextTable("llrrrll", "kernel", "work", "time us", "analytic us", "of peak", "bound", "strategy");
        for (KernelResult kernel : kernels) {
            table.add(
                    kernel.name(),
                    work(kernel),
                    micros(kernel.timeUs()),
                    kernel.analytic().map(estimate -> micros(estimate.micros())).orElse("-"),
                    kernel.cubeFlops() > 0 ? percent(kernel.shareOfPeak()) : "-",
                    kernel.bottleneck().bound(),
                    String.valueOf(kernel.description().tiling().getOrDefault("strategy", "-")));
        }
        StringBuilder text = new StringBuilder(table.toString());
        for (KernelResult kernel : kernels) {
            bandwidths(kernel).ifPresent(rates -> text.append(Text.paragraph(kernel.name() + ": " + rates + ".")));
        }
        return text.toString();
    }

    /** What the second of two ways to do the same work gains or loses; nothing if their work differs. */
    static String comparison(KernelResult first, KernelResult second) {
        if (!work(first).equals(work(second))
                || first.description().tiling().equals(second.description().tiling())) {
            return "";
        }
        double saved = first.timeUs() - second.timeUs();
        String sentence = second.name() + " takes " + micros(Math.abs(saved)) + " us " + (saved >= 0 ? "less" : "more")
                + " than " + first.name() + " (" + Decimals.fixed(first.timeUs() / second.timeUs(), 2) + "x the speed)";
        String waits = first.cubeFlops() == 0
                ? ""
                : "; Cube's waiting goes from "
                        + micros(first.pipe(PipeKind.CUBE).totalWaitUs()) + " to "
                        + micros(second.pipe(PipeKind.CUBE).totalWaitUs()) + " us";
        return "\n" + Text.printable(sentence + waits) + ".\n";
    }

    private static String work(KernelResult kernel) {
        return (kernel.spec().isDrawn() ? "up to " : "") + kernel.description().summary();
    }

    private static String times(KernelResult kernel) {
        String line = micros(kernel.timeUs()) + " us"
                + bandwidths(kernel).map(", "::concat).orElse("");
        if (kernel.cubeFlops() > 0) {
            line += ", " + Decimals.fixed(kernel.tflops(), 1) + " TFLOPS, " + percent(kernel.shareOfPeak())
                    + " of the chip's Cube peak";
        }
        return line
                + kernel.analytic()
                        .map(estimate -> ". Analytic: " + micros(estimate.micros()) + " us (t_"
                                + Names.of(estimate.bound()) + ", " + Names.of(estimate.branch()) + ").")
                        .orElse(".");
    }

    /** None for a drawn kernel, whose mean time goes with no one size. */
    private static Optional<String> bandwidths(KernelResult kernel) {
        return kernel.spec().largest().bandwidths(kernel.timeUs()).entrySet().stream()
                .filter(rate -> !kernel.spec().isDrawn())
                .map(rate -> rate.getKey() + " bandwidth " + Quantity.BANDWIDTH.format(rate.getValue()))
                .reduce((first, second) -> first + ", " + second);
    }

    /** Switches that are off are left to the JSON. */
    private static String tiling(Map<String, Object> tiling) {
        return tiling.entrySet().stream()
                .filter(key -> !key.getValue().equals("none") && !key.getValue().equals(false))
                .map(key -> key.getKey() + "=" + key.getValue().toString().replace(' ', ','))
                .collect(Collectors.joining(" "));
    }

    private static String pipes(KernelResult kernel) {
        TextTable table = new TextTable("lrrrl", "pipe", "busy us", "wait us", "idle us", "waited for");
        kernel.pipes().forEach((pipe, times) -> {
            if (times.busyUs() > 0) {
                table.add(
                        Verdict.title(pipe),
                        micros(times.busyUs()),
                        micros(times.totalWaitUs()),
                        micros(times.idleUs()),
                        times.waitUs().entrySet().stream()
                                .map(wait -> Verdict.title(wait.getKey()) + " " + micros(wait.getValue()))
                                .collect(Collectors.joining(", ")));
            }
        });
        return table.toString();
    }

    private static String traffic(KernelResult kernel) {
        return "HBM " + Text.bytes(kernel.bytes(Channel.HBM_READ)) + " read, "
                + Text.bytes(kernel.bytes(Channel.HBM_WRITE))
                + " written. L2 " + Text.bytes(kernel.bytes(Channel.L2_READ)) + " read ("
                + percent(kernel.traffic().hitRate())
                + " hits), " + Text.bytes(kernel.bytes(Channel.L2_WRITE)) + " written.";
    }
}
