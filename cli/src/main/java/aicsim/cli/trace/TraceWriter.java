package aicsim.cli.trace;

import aicsim.cli.files.OutputFile;
import aicsim.cli.trace.EventLines.Track;
import aicsim.core.pipe.Instruction;
import aicsim.core.pipe.Observer;
import aicsim.core.pipe.Processor;
import aicsim.core.pipe.Signal;
import aicsim.hardware.aicore.DmaEngine;
import aicsim.hardware.aicore.PipeKind;
import aicsim.hardware.aicore.Unit;
import aicsim.hardware.chip.Chip;
import aicsim.hardware.memory.Channel;
import aicsim.input.Names;
import aicsim.result.CriticalPath;
import aicsim.result.Timeline;
import aicsim.result.Verdict;
import aicsim.result.Window;
import aicsim.scenario.Scenario;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Writes events as the run makes them, and keeps none. As in the vendor's profiler, each core is a process and each
 * pipe a thread; the SCALAR thread shows which kernel holds the core, and SCALAR_WORK what the scalar unit does
 * besides issuing.
 */
public final class TraceWriter implements Observer, AutoCloseable {
    private static final int THREADS = PipeKind.ALL.size() + 1;
    private static final List<String> WAITS =
            PipeKind.ALL.stream().map(pipe -> "wait for " + Verdict.title(pipe)).toList();
    private static final long PICOS_PER_NANO = 1000;
    private static final int SCALAR = 0;
    private static final int CHIP_PROCESS = 1;
    private static final int FIRST_CORE_PROCESS = 2;
    private static final int UNITS_PER_CORE = Unit.Kind.values().length;
    private static final int FIRST_DMA_PROCESS = FIRST_CORE_PROCESS + UNITS_PER_CORE * Chip.MAX_CORES;

    /** Above the id of any pipe's thread. */
    private static final int FIRST_GAP_THREAD = 1 << 24;

    private static final int PATH_THREAD = FIRST_GAP_THREAD - 1;

    private final OutputFile file;
    private final EventLines events;
    private final Scenario scenario;
    private final IntSet cores;
    private final Window window;
    private final ProjectedSpans gaps;
    private final Int2ObjectMap<Track[]> tracksOfProcess = new Int2ObjectOpenHashMap<>();

    /** The events of these cores, and of DMA engines, that fall in the window. They are clipped to it. */
    public TraceWriter(Path target, Scenario scenario, IntList cores, Window window) {
        this.file = new OutputFile(target);
        this.scenario = scenario;
        this.cores = new IntOpenHashSet(cores);
        this.window = window;
        this.gaps = new ProjectedSpans(scenario.streams().size());
        this.events = new EventLines(file);
        events.name(track(CHIP_PROCESS, 0), "process_name", scenario.chip().name());
    }

    public Window window() {
        return window;
    }

    @Override
    public void ran(Processor processor, Instruction instruction, long start, long end) {
        PipeKind pipe = PipeKind.ALL.get(instruction.pipe());
        if (pipe.isScalar()) {
            slice(processor, instruction.pipe() + 1, "busy", instruction.name(), start, end, "holds up", "issue");
            return;
        }
        String unit = pipe == PipeKind.CUBE ? "macs" : pipe == PipeKind.VECTOR ? "elements" : "bytes";
        slice(processor, instruction.pipe() + 1, "busy", instruction.name(), start, end, unit, instruction.amount());
    }

    @Override
    public void waited(Processor processor, Instruction instruction, Signal signal, long start, long end) {
        String name = WAITS.get(signal.setter());
        slice(processor, instruction.pipe() + 1, "wait", name, start, end, "flag", signal.name());
    }

    @Override
    public void executed(String name, List<Processor> processors, long start, long end) {
        gaps.executed(name, processors, start, end);
        for (Processor processor : processors) {
            String stream = scenario.streams().get(Unit.of(processor).stream()).name();
            slice(processor, SCALAR, "kernel", name, start, end, "stream", stream);
        }
    }

    @Override
    public void projected(String name, int group, long start, long end) {
        gaps.projected(name, group, start, end);
    }

    @Override
    public void skipped(String name, int group, long start, long end) {
        gaps.skipped(name, group, start, end);
    }

    /** Shows a critical path on a thread of the chip's process. Each slice says where it ran, traced core or not. */
    public void mark(List<CriticalPath.Mark> marks) {
        Track track = new Track(CHIP_PROCESS, PATH_THREAD);
        events.name(track, "thread_name", "critical path");
        for (CriticalPath.Mark mark : marks) {
            String place = mark.unit().map(Unit::name).orElse("no core")
                    + mark.pipe().map(pipe -> " " + threadName(pipe)).orElse("");
            clipped(track, "critical", Names.of(mark.cause()), mark.start(), mark.end(), "on", place);
        }
    }

    /** Adds the gaps of a sampled run and the bandwidth counters, and puts the file in its place. */
    public void finish(Timeline timeline) {
        for (int stream = 0; stream < scenario.streams().size(); stream++) {
            markGaps(stream);
        }
        for (Channel channel : Channel.values()) {
            counter(timeline, channel);
        }
        events.finish();
    }

    @Override
    public void close() {
        file.close();
    }

    private void slice(
            Processor processor,
            int thread,
            String category,
            String name,
            long start,
            long end,
            String key,
            Object value) {
        Unit unit = Unit.of(processor);
        long from = nanos(Math.max(start, window.fromPicos()));
        long to = nanos(Math.min(end, window.toPicos()));
        if (from < to && (unit.kind() == Unit.Kind.DMA || cores.contains(unit.core()))) {
            events.slice(tracks(unit)[thread], category, name, from, to, key, value);
        }
    }

    /** On a thread of the chip's process, since a projected kernel is on no core in particular. */
    private void markGaps(int stream) {
        if (gaps.of(stream).isEmpty()) {
            return;
        }
        String name = scenario.streams().get(stream).name();
        Track track = new Track(CHIP_PROCESS, FIRST_GAP_THREAD + stream);
        events.name(track, "thread_name", "gaps of " + name);
        for (ProjectedSpans.Span gap : gaps.of(stream)) {
            clipped(track, "gap", "projected", gap.start(), gap.end(), "stream", name);
        }
    }

    private void clipped(Track track, String category, String name, long start, long end, String key, String value) {
        long from = nanos(Math.max(start, window.fromPicos()));
        long to = nanos(Math.min(end, window.toPicos()));
        if (from < to) {
            events.slice(track, category, name, from, to, key, value);
        }
    }

    private void counter(Timeline timeline, Channel channel) {
        Track track = track(CHIP_PROCESS, 0);
        String name = Names.of(channel) + " GB/s";
        Map<String, Long> byStream = new LinkedHashMap<>();
        for (int bin = 0; bin <= timeline.bins() && timeline.bins() > 0; bin++) {
            for (int stream = 0; stream < scenario.streams().size(); stream++) {
                double rate = bin < timeline.bins() ? timeline.bytesPerSecond(stream, channel, bin) : 0;
                byStream.put(scenario.streams().get(stream).name(), (long) Math.rint(rate / 1e8));
            }
            events.counter(track, name, nanos(timeline.edgePicos(bin)), byStream);
        }
    }

    /** The threads of the unit's process, which are named when it is first seen. */
    private Track[] tracks(Unit unit) {
        int process = unit.kind() == Unit.Kind.DMA
                ? FIRST_DMA_PROCESS + unit.stream() * DmaEngine.CHANNELS + unit.core()
                : FIRST_CORE_PROCESS
                        + unit.core() * UNITS_PER_CORE
                        + unit.kind().ordinal();
        Track[] known = tracksOfProcess.get(process);
        return known != null ? known : introduce(unit, process);
    }

    private Track[] introduce(Unit unit, int process) {
        Track[] tracks = new Track[THREADS];
        Arrays.setAll(tracks, thread -> track(process, thread));
        tracksOfProcess.put(process, tracks);
        events.name(tracks[SCALAR], "process_name", unit.name());
        events.name(tracks[SCALAR], "thread_name", "SCALAR");
        for (PipeKind pipe : PipeKind.ALL) {
            if (unit.has(pipe)) {
                events.name(tracks[pipe.ordinal() + 1], "thread_name", threadName(pipe));
            }
        }
        return tracks;
    }

    private static String threadName(PipeKind pipe) {
        return switch (pipe) {
            case MTE2, MTE1, CUBE, VECTOR, MTE3, DMA -> pipe.name();
            case FIXPIPE -> "FIXP";
            case VECTOR_MTE2 -> "MTE2";
            case SCALAR, VECTOR_SCALAR -> "SCALAR_WORK";
        };
    }

    /** Viewers take a thread's id to be unique among all processes. */
    private static Track track(int process, int thread) {
        return new Track(process, (process + FIRST_DMA_PROCESS) * THREADS + thread);
    }

    /** Viewers round a start and a duration apart, which makes neighbours overlap. So both ends are rounded here. */
    private static long nanos(long picos) {
        return (picos + PICOS_PER_NANO / 2) / PICOS_PER_NANO;
    }
}
