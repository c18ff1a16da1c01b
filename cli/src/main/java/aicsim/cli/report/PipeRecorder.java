package aicsim.cli.report;

import aicsim.cli.json.Json;
import aicsim.cli.report.Excerpt.Slice;
import aicsim.cli.report.Excerpt.Visit;
import aicsim.cli.trace.ProjectedSpans;
import aicsim.core.pipe.Instruction;
import aicsim.core.pipe.Observer;
import aicsim.core.pipe.Processor;
import aicsim.core.pipe.Signal;
import aicsim.hardware.aicore.Unit;
import aicsim.hardware.chip.Chip;
import aicsim.scenario.Scenario;
import aicsim.scenario.StreamSpec;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Gathers a run's timeline. Its memory, and the size of its data, do not grow with the length of the run. */
final class PipeRecorder implements Observer {
    /** Slices kept exactly, shared evenly by all cores. */
    private static final int SLICES = 130_000;

    /** Further slices for each stream's first core, so that one core goes on for longer. */
    private static final int LEAD_SLICES = 20_000;

    /** Bins of all pipes together, and the bounds on those of one. */
    private static final int BINS = 1 << 17;

    private static final int LEAST_BINS = 8;
    private static final int MOST_BINS = 256;
    private static final int PIPES_PER_CORE = 10;

    /** Executions whose times are listed, shared evenly by the streams. */
    private static final int EXECUTIONS = 2_000;

    /** A round is a request, or so many kernels of a longer one. */
    private static final int MOST_KERNELS_PER_ROUND = 16;

    private record Label(String name, int state) {}

    private record Execution(String name, long start, long end) {}

    private static final class StreamLog {
        final List<Execution> listed = new ArrayList<>();
        long executions;
        long end;

        @Nullable
        Visit running;
    }

    private final List<StreamSpec> specs;
    private final List<StreamLog> streams;
    private final Int2ObjectMap<CoreLog> cores = new Int2ObjectOpenHashMap<>();
    private final Set<Integer> leads;
    private final ProjectedSpans projected;
    private final int bins;
    private final int slicesPerCore;
    private long runPicos;

    PipeRecorder(Scenario scenario) {
        specs = scenario.streams();
        streams = specs.stream().map(spec -> new StreamLog()).toList();
        projected = new ProjectedSpans(specs.size());
        leads = specs.stream().map(spec -> spec.coreIds().getInt(0)).collect(Collectors.toSet());
        // Each stream may bring a DMA engine.
        int logs = scenario.chip().cores() + specs.size();
        bins = Math.max(LEAST_BINS, Math.min(MOST_BINS, Integer.highestOneBit(BINS / (logs * PIPES_PER_CORE))));
        slicesPerCore = SLICES / logs;
    }

    @Override
    public void ran(Processor processor, Instruction instruction, long start, long end) {
        add(processor, instruction.pipe(), PipeBins.BUSY, instruction.name(), instruction.amount(), start, end);
    }

    @Override
    public void waited(Processor processor, Instruction instruction, Signal signal, long start, long end) {
        add(processor, instruction.pipe(), signal.setter(), signal.name(), 0, start, end);
    }

    @Override
    public void executed(String name, List<Processor> processors, long start, long end) {
        projected.executed(name, processors, start, end);
        StreamLog stream = streams.get(Unit.of(processors.get(0)).stream());
        if (stream.running != null) {
            stream.running.endAt(end);
            stream.running = null;
        }
        if (stream.executions++ < EXECUTIONS / streams.size()) {
            stream.listed.add(new Execution(name, start, end));
        }
        stream.end = end;
        runPicos = end;
    }

    @Override
    public void projected(String name, int group, long start, long end) {
        projected.projected(name, group, start, end);
        runPicos = end;
    }

    @Override
    public void skipped(String name, int group, long start, long end) {
        projected.skipped(name, group, start, end);
    }

    /** With the executions of the first so many streams. Times are nanoseconds. */
    Map<String, Object> data(int mostStreams) {
        Map<Label, Integer> labels = new LinkedHashMap<>();
        ToIntFunction<Slice> numbering =
                slice -> labels.computeIfAbsent(new Label(slice.name(), slice.state()), label -> labels.size());
        List<Object> coreData = new ArrayList<>();
        for (int key : cores.keySet().intStream().sorted().toArray()) {
            Map<String, Object> core = cores.get(key).data(runPicos, numbering);
            core.put(
                    "streams",
                    IntStream.range(0, Math.min(mostStreams, specs.size()))
                            .filter(stream ->
                                    specs.get(stream).coreIds().contains(key) || key / Chip.MAX_CORES == stream + 1)
                            .boxed()
                            .toList());
            coreData.add(core);
        }
        Map<String, Object> data = Json.object();
        data.put("end_ns", runPicos / 1e3);
        data.put("bin_ns", PipeBins.binPicos(bins, runPicos) / 1e3);
        data.put(
                "labels",
                labels.keySet().stream()
                        .map(label -> List.of(label.name(), label.state()))
                        .toList());
        data.put(
                "streams",
                IntStream.range(0, Math.min(mostStreams, streams.size()))
                        .mapToObj(this::executions)
                        .toList());
        data.put("cores", coreData);
        return data;
    }

    private void add(Processor processor, int pipe, int state, String name, long amount, long start, long end) {
        if (start == end) {
            return;
        }
        Unit unit = Unit.of(processor);
        Visit visit = visit(unit.stream(), start);
        log(unit).add(new Slice(visit, CoreLog.lane(unit.kind(), pipe), state, name, amount, start, end));
    }

    /** A stream runs one kernel at a time. */
    private Visit visit(int index, long now) {
        StreamLog stream = streams.get(index);
        if (stream.running == null) {
            int perRound =
                    Math.min(MOST_KERNELS_PER_ROUND, specs.get(index).kernels().size());
            stream.running = new Visit(stream.executions / perRound, now);
        }
        return stream.running;
    }

    /** Streams share the log of an AI Core, but each has DMA channels of its own. */
    private CoreLog log(Unit unit) {
        boolean isDma = unit.kind() == Unit.Kind.DMA;
        int key = (isDma ? (unit.stream() + 1) * Chip.MAX_CORES : 0) + unit.core();
        CoreLog log = cores.get(key);
        if (log == null) {
            int slices = slicesPerCore + (leads.contains(key) ? LEAD_SLICES / leads.size() : 0);
            log = new CoreLog(CoreLog.nameOf(unit), bins, slices);
            cores.put(key, log);
        }
        return log;
    }

    private Map<String, Object> executions(int index) {
        StreamLog stream = streams.get(index);
        Map<String, Object> data = Json.object();
        data.put(
                "executions",
                stream.listed.stream()
                        .map(run -> List.of(run.name(), CoreLog.nanos(run.start()), CoreLog.nanos(run.end())))
                        .toList());
        data.put("unlisted", stream.executions - stream.listed.size());
        data.put("end_ns", CoreLog.nanos(stream.end));
        data.put(
                "projected",
                projected.of(index).stream()
                        .limit(EXECUTIONS / streams.size())
                        .map(gap -> List.of(CoreLog.nanos(gap.start()), CoreLog.nanos(gap.end())))
                        .toList());
        data.put("projected_count", projected.of(index).size());
        return data;
    }
}
