package aicsim.cli.report;

import aicsim.cli.json.Json;
import aicsim.cli.report.Excerpt.Slice;
import aicsim.core.Picos;
import aicsim.hardware.aicore.PipeKind;
import aicsim.hardware.aicore.Unit;
import it.unimi.dsi.fastutil.ints.Int2ObjectAVLTreeMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;

/** What the pipes of one AI Core, or of one DMA channel, did: all of it in bins, and an excerpt exactly. */
final class CoreLog {
    private static final int PIPES = PipeKind.ALL.size();

    private final String name;
    private final int bins;
    private final Excerpt excerpt;
    private final Int2ObjectMap<PipeBins> lanes = new Int2ObjectAVLTreeMap<>();

    CoreLog(String name, int bins, int slices) {
        this.name = name;
        this.bins = bins;
        this.excerpt = new Excerpt(slices);
    }

    /** A lane is a pipe of one of the core's units. */
    static int lane(Unit.Kind unit, int pipe) {
        return unit.ordinal() * PIPES + pipe;
    }

    void add(Slice slice) {
        PipeBins lane = lanes.get(slice.lane());
        if (lane == null) {
            lane = new PipeBins(bins);
            lanes.put(slice.lane(), lane);
        }
        lane.add(slice.state(), slice.start(), slice.end());
        excerpt.add(slice);
    }

    /** Times are nanoseconds. {@code labels} numbers the slices' names. */
    Map<String, Object> data(long runPicos, ToIntFunction<Slice> labels) {
        List<Slice> slices = excerpt.slices(runPicos);
        List<Object> laneData = new ArrayList<>();
        lanes.forEach((lane, times) -> {
            Map<String, Object> data = Json.object();
            data.put("unit", Unit.Kind.values()[lane / PIPES]);
            data.put("pipe", lane % PIPES);
            data.put("bins", times.shares(runPicos));
            data.put(
                    "slices",
                    pack(slices.stream().filter(slice -> slice.lane() == lane).toList(), labels));
            laneData.add(data);
        });
        Map<String, Object> data = Json.object();
        data.put("name", name);
        data.put(
                "gaps",
                excerpt.gaps(runPicos).stream()
                        .map(gap -> List.of(nanos(gap.from()), nanos(gap.to())))
                        .toList());
        data.put("lanes", laneData);
        return data;
    }

    /** That of the log which has the unit. */
    static String nameOf(Unit unit) {
        return unit.kind() == Unit.Kind.DMA ? unit.name() : "core " + unit.core();
    }

    static long nanos(long picos) {
        return (picos + Picos.PER_NANO / 2) / Picos.PER_NANO;
    }

    /** Four numbers a slice: the time since the last one ended, its length, its label and its amount. */
    private static LongList pack(List<Slice> slices, ToIntFunction<Slice> labels) {
        LongList packed = new LongArrayList();
        long last = 0;
        for (Slice slice : slices) {
            packed.add(nanos(slice.start()) - last);
            last = nanos(slice.end());
            packed.add(last - nanos(slice.start()));
            packed.add(labels.applyAsInt(slice));
            packed.add(slice.amount());
        }
        return packed;
    }
}
