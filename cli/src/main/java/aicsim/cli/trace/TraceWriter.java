package aicsim.cli.trace;

import aicsim.cli.files.OutputFile;
import aicsim.cli.json.Json;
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
import aicsim.result.Timeline;
import aicsim.result.Verdict;
import aicsim.result.Window;
import aicsim.scenario.Scenario;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.MinimalPrettyPrinter;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * Writes events as the run makes them, and keeps none. As in the vendor's profiler, each core is a process and each
 * pipe a thread; the SCALAR thread shows which kernel holds the core.
 */
public final class TraceWriter implements Observer, AutoCloseable {
    private static final List<String> THREADS =
            List.of("SCALAR", "MTE2", "MTE1", "CUBE", "FIXP", "MTE2", "VECTOR", "MTE3", "DMA");
    private static final long PICOS_PER_NANO = 1000;
    private static final int SCALAR = 0;
    private static final int CHIP_PROCESS = 1;
    private static final int FIRST_CORE_PROCESS = 2;
    private static final int FIRST_DMA_PROCESS = FIRST_CORE_PROCESS + Unit.Kind.values().length * Chip.MAX_CORES;

    private final OutputFile file;
    private final JsonGenerator json;
    private final Scenario scenario;
    private final IntSet cores;
    private final Window window;
    private final IntSet namedProcesses = new IntOpenHashSet();

    /** The events of these cores, and of DMA engines, that fall in the window. They are clipped to it. */
    public TraceWriter(Path target, Scenario scenario, IntList cores, Window window) {
        this.file = new OutputFile(target);
        this.scenario = scenario;
        this.cores = new IntOpenHashSet(cores);
        this.window = window;
        try {
            json = new JsonFactory().createGenerator(file.writer()).setPrettyPrinter(new EventPerLine());
            json.writeStartObject();
            json.writeStringField("profilingType", "op");
            json.writeStringField("displayTimeUnit", "ns");
            json.writeNumberField("schemaVersion", 1);
            json.writeArrayFieldStart("traceEvents");
            name("process_name", CHIP_PROCESS, 0, scenario.chip().name());
        } catch (IOException e) {
            throw file.failure(e);
        }
    }

    public Window window() {
        return window;
    }

    @Override
    public void ran(Processor processor, Instruction instruction, long start, long end) {
        PipeKind pipe = PipeKind.ALL.get(instruction.pipe());
        String unit = pipe == PipeKind.CUBE ? "macs" : pipe == PipeKind.VECTOR ? "elements" : "bytes";
        slice(processor, instruction.pipe() + 1, "busy", instruction.name(), start, end, unit, instruction.amount());
    }

    @Override
    public void waited(Processor processor, Instruction instruction, Signal signal, long start, long end) {
        String name = "wait for " + Verdict.title(PipeKind.ALL.get(signal.setter()));
        slice(processor, instruction.pipe() + 1, "wait", name, start, end, "flag", signal.name());
    }

    @Override
    public void executed(String name, List<Processor> processors, long start, long end) {
        for (Processor processor : processors) {
            String stream = scenario.streams().get(Unit.of(processor).stream()).name();
            slice(processor, SCALAR, "kernel", name, start, end, "stream", stream);
        }
    }

    /** Adds the bandwidth counters, and puts the file in its place. */
    public void finish(Timeline timeline) {
        file.finish(out -> {
            for (Channel channel : Channel.values()) {
                for (int bin = 0; bin <= timeline.bins() && timeline.bins() > 0; bin++) {
                    counter(timeline, channel, bin);
                }
            }
            json.writeEndArray();
            json.writeEndObject();
            json.flush();
        });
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
        if (from >= to || !(unit.kind() == Unit.Kind.DMA || cores.contains(unit.core()))) {
            return;
        }
        try {
            begin("X", name, process(unit), thread);
            json.writeStringField("cat", category);
            time("ts", from);
            time("dur", to - from);
            end(Map.of(key, value));
        } catch (IOException e) {
            throw file.failure(e);
        }
    }

    private void counter(Timeline timeline, Channel channel, int bin) throws IOException {
        Map<String, Object> byStream = Json.object();
        for (int stream = 0; stream < scenario.streams().size(); stream++) {
            double rate = bin < timeline.bins() ? timeline.bytesPerSecond(stream, channel, bin) : 0;
            byStream.put(scenario.streams().get(stream).name(), Math.rint(rate / 1e8) / 10);
        }
        begin("C", Names.of(channel) + " GB/s", CHIP_PROCESS, 0);
        time("ts", nanos(timeline.edgePicos(bin)));
        end(byStream);
    }

    /** The unit's process, which is named when it is first seen. */
    private int process(Unit unit) throws IOException {
        int process = unit.kind() == Unit.Kind.DMA
                ? FIRST_DMA_PROCESS + unit.stream() * DmaEngine.CHANNELS + unit.core()
                : FIRST_CORE_PROCESS
                        + unit.core() * Unit.Kind.values().length
                        + unit.kind().ordinal();
        if (namedProcesses.add(process)) {
            name("process_name", process, 0, unit.name());
            name("thread_name", process, SCALAR, THREADS.get(SCALAR));
            for (PipeKind pipe : PipeKind.ALL) {
                if (unit.has(pipe)) {
                    name("thread_name", process, pipe.ordinal() + 1, THREADS.get(pipe.ordinal() + 1));
                }
            }
        }
        return process;
    }

    private void name(String what, int process, int thread, String name) throws IOException {
        begin("M", what, process, thread);
        end(Map.of("name", name));
    }

    /** Viewers take a thread's id to be unique among all processes. */
    private void begin(String phase, String name, int process, int thread) throws IOException {
        json.writeStartObject();
        json.writeStringField("ph", phase);
        json.writeStringField("name", name);
        json.writeNumberField("pid", process);
        json.writeNumberField("tid", (process + FIRST_DMA_PROCESS) * THREADS.size() + thread);
    }

    /** Viewers round a start and a duration apart, which makes neighbours overlap. So both ends are rounded here. */
    private static long nanos(long picos) {
        return (picos + PICOS_PER_NANO / 2) / PICOS_PER_NANO;
    }

    private void time(String key, long nanos) throws IOException {
        json.writeFieldName(key);
        json.writeNumber(BigDecimal.valueOf(nanos, 3).toPlainString());
    }

    private void end(Map<String, Object> arguments) throws IOException {
        json.writeFieldName("args");
        Json.write(json, arguments);
        json.writeEndObject();
    }

    private static final class EventPerLine extends MinimalPrettyPrinter {
        @Override
        public void writeArrayValueSeparator(JsonGenerator out) throws IOException {
            out.writeRaw(",\n");
        }
    }
}
