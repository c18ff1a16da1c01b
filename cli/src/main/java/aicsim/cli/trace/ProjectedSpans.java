package aicsim.cli.trace;

import aicsim.core.pipe.Observer;
import aicsim.core.pipe.Processor;
import aicsim.hardware.aicore.Unit;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * The gaps of a sampled run, by stream: the times in which it was projected. Kernels that are projected one after another
 * make one gap, with the pauses between them.
 */
public final class ProjectedSpans implements Observer {
    /** In picoseconds. */
    public record Span(long start, long end) {}

    private static final class OfStream {
        final List<Span> closed = new ArrayList<>();
        boolean isOpen;
        long start;
        long end;

        void close() {
            if (isOpen) {
                closed.add(new Span(start, end));
            }
            isOpen = false;
        }
    }

    private final List<OfStream> streams;

    public ProjectedSpans(int streams) {
        this.streams = Stream.generate(OfStream::new).limit(streams).toList();
    }

    @Override
    public void projected(String name, int group, long start, long end) {
        OfStream stream = streams.get(group);
        if (!stream.isOpen) {
            stream.isOpen = true;
            stream.start = start;
        }
        stream.end = end;
    }

    @Override
    public void skipped(String name, int group, long start, long end) {
        OfStream stream = streams.get(group);
        stream.close();
        if (start < end) {
            stream.closed.add(new Span(start, end));
        }
    }

    @Override
    public void executed(String name, List<Processor> processors, long start, long end) {
        streams.get(Unit.of(processors.get(0)).stream()).close();
    }

    /** Once the run is over: a stream's gaps, in order and apart. */
    public List<Span> of(int stream) {
        streams.get(stream).close();
        return streams.get(stream).closed;
    }
}
