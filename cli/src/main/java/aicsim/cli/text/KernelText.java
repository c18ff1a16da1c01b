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
import aicsim.result.TimeRange;
import aicsim.result.Verdict;
import aicsim.scenario.KernelSpec;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/** One kernel in full, or several in a table. */
public final class KernelText {
    private static final String NONE = "-";
    private static final String UNCHECKED = "unchecked";
    private static final List<Column> COLUMNS = List.of(
            new Column("kernel", "l", KernelResult::name),
            new Column("work", "l", kernel -> work(kernel.spec())),
            new Column("time us", "r", kernel -> micros(kernel.timeUs())),
            new Column("waits for us", "r", kernel -> kernel.waitsForUs() > 0 ? micros(kernel.waitsForUs()) : NONE),
            new Column("range us", "r", kernel -> kernel.range()
                    .map(KernelText::span)
                    .orElse(UNCHECKED)),
            new Column("analytic us", "r", kernel -> kernel.analytic()
                    .map(estimate -> micros(estimate.micros()))
                    .orElse(NONE)),
            new Column("of peak", "r", kernel -> kernel.cubeFlops() > 0 ? percent(kernel.shareOfPeak()) : NONE),
            new Column("HBM", "r", kernel -> hbmBytes(kernel) > 0 ? Text.bytes(hbmBytes(kernel)) : NONE),
            new Column("bound", "l", kernel -> kernel.bottleneck().bound()),
            new Column(
                    "strategy",
                    "l",
                    kernel -> String.valueOf(kernel.description().tiling().getOrDefault("strategy", NONE))));

    private record Column(String title, String alignment, Function<KernelResult, String> cell) {}

    private KernelText() {}

    static String of(KernelResult kernel) {
        Description description = kernel.description();
        int cores = kernel.spec().largest().cores();
        StringBuilder text = new StringBuilder(Text.printable(kernel.name() + ": " + work(kernel.spec())));
        text.append(" on ")
                .append(cores == 0 ? "the DMA engine" : Text.count(cores, "core"))
                .append('\n');
        text.append(Text.paragraph(times(kernel))).append(Text.paragraph(Verdict.of(kernel)));
        if (!description.tiling().isEmpty()) {
            text.append(Text.paragraph((cores == 0 ? "Schedule (" : "Tiling (") + description.reason() + "): "
                    + tiling(description.tiling())));
        }
        return text.append(cores == 0 ? "" : pipes(kernel))
                .append(traffic(kernel))
                .toString();
    }

    /** A column that no kernel has a value for is left out. */
    static String table(List<KernelResult> kernels) {
        List<Column> columns = COLUMNS.stream()
                .filter(column -> kernels.stream().map(column.cell()).anyMatch(cell -> !cell.equals(NONE)))
                .toList();
        TextTable table = new TextTable(
                columns.stream().map(Column::alignment).collect(Collectors.joining()),
                columns.stream().map(Column::title).toArray(String[]::new));
        for (KernelResult kernel : kernels) {
            table.add(
                    columns.stream().map(column -> column.cell().apply(kernel)).toArray(String[]::new));
        }
        StringBuilder text = new StringBuilder(table.toString());
        for (KernelResult kernel : kernels) {
            bandwidths(kernel).ifPresent(rates -> text.append(Text.paragraph(kernel.name() + ": " + rates + ".")));
        }
        return text.toString();
    }

    /** What the second of two ways to do the same work gains or loses; nothing if their work differs. */
    static String comparison(KernelResult first, KernelResult second) {
        if (!work(first.spec()).equals(work(second.spec()))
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

    /** A time with its range. */
    static String time(double timeUs, Optional<TimeRange> range) {
        return micros(timeUs) + " us ("
                + range.map(known -> "8 in 10 within " + span(known)).orElse(UNCHECKED) + ")";
    }

    private static String span(TimeRange range) {
        return micros(range.lowUs()) + " to " + micros(range.highUs());
    }

    public static String work(KernelSpec spec) {
        return (spec.isDrawn() ? "up to " : "") + spec.largest().description().summary();
    }

    private static String times(KernelResult kernel) {
        String line = time(kernel.timeUs(), kernel.range())
                + bandwidths(kernel).map(", "::concat).orElse("");
        if (kernel.cubeFlops() > 0) {
            line += ", " + Decimals.fixed(kernel.tflops(), 1) + " TFLOPS, " + percent(kernel.shareOfPeak())
                    + " of the chip's Cube peak";
        } else if (portBytes(kernel) > 0) {
            line += ", " + Quantity.BANDWIDTH.format(portBytes(kernel) / kernel.timeUs() * 1e6) + " through the cores";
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

    /** Switches that are off are shown too: pasted without them, a tiling could get other defaults. */
    private static String tiling(Map<String, Object> tiling) {
        return tiling.entrySet().stream()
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

    /** The DMA engine crosses no port of L2, and a program may move nothing at all. */
    private static String traffic(KernelResult kernel) {
        String hbm = "HBM " + Text.bytes(kernel.bytes(Channel.HBM_READ)) + " read, "
                + Text.bytes(kernel.bytes(Channel.HBM_WRITE)) + " written.";
        if (portBytes(kernel) == 0) {
            return hbmBytes(kernel) == 0 ? "" : Text.paragraph(hbm);
        }
        return Text.paragraph(hbm + " L2 " + Text.bytes(kernel.bytes(Channel.L2_READ)) + " read ("
                + percent(kernel.traffic().hitRate()) + " hits), " + Text.bytes(kernel.bytes(Channel.L2_WRITE))
                + " written.");
    }

    private static double hbmBytes(KernelResult kernel) {
        return kernel.bytes(Channel.HBM_READ) + kernel.bytes(Channel.HBM_WRITE);
    }

    private static double portBytes(KernelResult kernel) {
        return kernel.bytes(Channel.L2_READ) + kernel.bytes(Channel.L2_WRITE);
    }
}
