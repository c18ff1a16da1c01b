package aicsim.cli.report;

import aicsim.cli.files.OutputFile;
import aicsim.cli.json.Json;
import aicsim.cli.text.ChipText;
import aicsim.explain.Explanation;
import aicsim.hardware.chip.Chip;
import aicsim.hardware.memory.Channel;
import aicsim.hardware.memory.Resource;
import aicsim.input.Names;
import aicsim.replay.Probes;
import aicsim.result.Decimals;
import aicsim.result.KernelResult;
import aicsim.result.Result;
import aicsim.result.StreamResult;
import aicsim.result.Timeline;
import aicsim.result.Verdict;
import aicsim.result.Window;
import aicsim.result.field.KernelFields;
import aicsim.result.field.Output;
import aicsim.result.field.RunFields;
import aicsim.result.field.StreamFields;
import aicsim.scenario.Scenario;
import aicsim.study.Replications;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The page of a run, of a contention study or of a served model. */
public final class RunReport {
    /** More streams than this cannot be told apart in a chart. */
    private static final int MOST_STREAMS = 16;

    private static final int MOST_KERNELS = 200;

    private static final Window TRAFFIC = Window.wholeRun(512);

    private final OutputFile file;

    /** A served model has none, since its steps are not replayed on one clock. */
    private final Optional<PipeRecorder> recorder;

    public RunReport(OutputFile file, Scenario scenario) {
        this.file = file;
        this.recorder = scenario.serve().isPresent() ? Optional.empty() : Optional.of(new PipeRecorder(scenario));
    }

    /** What must watch the run. */
    public Probes probes() {
        return recorder.map(pipes -> Probes.NONE.with(pipes).with(TRAFFIC)).orElse(Probes.NONE);
    }

    public void finish(Replications study, Optional<Explanation> explanation) {
        Result result = study.merged();
        Scenario scenario = result.scenario();
        Map<String, Object> data = Json.document();
        data.putAll(RunFields.TABLE.of(result, Output.PAGE));
        data.put("chip", ChipText.headline(scenario.chip(), scenario.timing()).strip());
        // As text, because a script's numbers have only 53 bits.
        data.put("seed", Long.toString(scenario.seed()));
        data.put("seeds", study.seeds());
        explanation.ifPresent(found -> data.put("explanation", ExplanationReport.of(found)));
        result.serve()
                .ifPresentOrElse(served -> ServeReport.write(file, data, served), () -> writeStreams(data, result));
    }

    private void writeStreams(Map<String, Object> data, Result result) {
        data.put("stream_count", result.streams().size());
        data.put(
                "streams",
                result.streams().stream()
                        .limit(MOST_STREAMS)
                        .map(stream -> StreamFields.TABLE.of(stream, Output.PAGE)));
        data.put("kernel_count", result.kernels().size());
        data.put("kernels", longestKernels(result));
        data.put("resource_names", Stream.of(Resource.values()).map(cause -> List.of(cause, Verdict.title(cause))));
        data.put("bandwidth", bandwidth(result));
        data.put("timeline", recorder.orElseThrow().data(MOST_STREAMS));
        Page.write(
                file,
                data,
                "percentiles.js",
                "explain.js",
                "run/lanes.js",
                "run/path.js",
                "run/bars.js",
                "run/timeline.js",
                "run/cores.js",
                "run/bandwidth.js",
                "run/roofline.js",
                "run/kernels.js",
                "run/streams.js",
                "run/page.js");
    }

    /** The kernels that take the most time, in the scenario's order, each with the name of its stream. */
    private static Stream<Map<String, Object>> longestKernels(Result result) {
        record Entry(int position, String stream, KernelResult kernel) {}
        List<Entry> all = new ArrayList<>();
        for (StreamResult stream : result.streams()) {
            stream.kernels().forEach(kernel -> all.add(new Entry(all.size(), stream.name(), kernel)));
        }
        return all.stream()
                .sorted(Comparator.comparingDouble(entry -> -entry.kernel().totalUs()))
                .limit(MOST_KERNELS)
                .sorted(Comparator.comparingInt(Entry::position))
                .map(entry -> {
                    Map<String, Object> data = KernelFields.TABLE.of(entry.kernel(), Output.PAGE);
                    data.put("stream", entry.stream());
                    return data;
                });
    }

    private static Map<String, Object> bandwidth(Result result) {
        Timeline timeline = result.timeline(TRAFFIC);
        Chip chip = result.scenario().chip();
        int streams = result.streams().size();
        Map<String, Object> data = Json.object();
        data.put("bin_us", timeline.binUs());
        for (Channel channel : Channel.values()) {
            List<List<Double>> rates = new ArrayList<>();
            for (int stream = 0; stream < Math.min(streams, MOST_STREAMS); stream++) {
                rates.add(terabytesPerSecond(timeline, channel, stream, stream + 1));
            }
            if (streams > MOST_STREAMS) {
                rates.add(terabytesPerSecond(timeline, channel, MOST_STREAMS, streams));
            }
            Map<String, Object> link = Json.object();
            link.put("limit_tbps", channel.capacity(chip) / 1e12);
            link.put("tbps", rates);
            data.put(Names.of(channel), link);
        }
        return data;
    }

    /** By bin, of a range of streams together. */
    private static List<Double> terabytesPerSecond(Timeline timeline, Channel channel, int first, int end) {
        return IntStream.range(0, timeline.bins())
                .mapToObj(bin -> Decimals.charted(IntStream.range(first, end)
                        .mapToDouble(stream -> timeline.bytesPerSecond(stream, channel, bin) / 1e12)
                        .sum()))
                .toList();
    }
}
