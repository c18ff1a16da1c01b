package aicsim.profile;

import aicsim.hardware.chip.Chip;
import aicsim.input.KeyValues;
import aicsim.input.Names;
import aicsim.input.Place;
import aicsim.op.Chain;
import aicsim.op.Ops;
import aicsim.result.Decimals;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** An export's rows as the streams of a scenario, each in the order in which its rows started. */
public final class ProfiledStep {
    /** So many kernels stay within the limits of a scenario file. */
    private static final int MAX_ROWS = 25_000;

    /** One row, with a remark on it. A row that was left out has no keys. */
    public record Entry(KeyValues keys, String remark) {}

    private record Line(TaskLabel label, Optional<Task> task, String remark) {}

    private final List<Line> lines = new ArrayList<>();

    public void add(Task task) {
        String note = task.kernel().note();
        add(new Line(
                task.label(),
                Optional.of(task),
                "measured " + Decimals.plain(task.durationUs()) + " us" + (note.isEmpty() ? "" : "; " + note)));
    }

    public void add(Omission omission) {
        add(new Line(
                omission.label(),
                Optional.empty(),
                "left out " + omission.label().type() + ": " + omission.reason()));
    }

    private void add(Line line) {
        Place place = line.label.place();
        if (lines.size() == MAX_ROWS) {
            throw place.error("more than the limit of " + MAX_ROWS + " rows for a scenario; choose one step with"
                    + " --step, or write a table with --out cases.csv");
        }
        String device =
                lines.isEmpty() ? line.label.device() : lines.get(0).label.device();
        if (!line.label.device().equals(device)) {
            throw place.error("a scenario has one chip, but there are devices " + Names.quote(device) + " and "
                    + Names.quote(line.label.device()) + "; choose one with --device");
        }
        lines.add(line);
    }

    /** By the streams' names. A kernel is taken to read the output of the one before it, if the sizes agree. */
    public Map<String, List<Entry>> streams(Chip chip) {
        List<Line> ordered = new ArrayList<>(lines);
        if (lines.stream().allMatch(line -> line.label.startUs().isPresent())) {
            ordered.sort(Comparator.comparing(line -> line.label.startUs().orElseThrow()));
        }
        Map<String, List<Line>> byStream = new LinkedHashMap<>();
        for (Line line : ordered) {
            String id = line.label.stream();
            byStream.computeIfAbsent(id.isEmpty() ? "main" : "stream-" + id, unseen -> new ArrayList<>())
                    .add(line);
        }
        Map<String, List<Entry>> streams = new LinkedHashMap<>();
        byStream.forEach((name, own) -> streams.put(name, entries(own, chip)));
        return streams;
    }

    private static List<Entry> entries(List<Line> stream, Chip chip) {
        Chain chain = new Chain(chip);
        for (Line line : stream) {
            TaskLabel label = line.label;
            KeyValues name = KeyValues.of(Ops.NAME, label.name().isEmpty() ? label.type() : label.name());
            line.task.ifPresentOrElse(
                    task -> chain.add(
                            label.place(),
                            name.and(task.kernel().keys()),
                            "line-" + label.place().line()),
                    chain::cut);
        }
        Iterator<KeyValues> kernels = chain.kernels().iterator();
        List<Entry> entries = new ArrayList<>();
        for (Line line : stream) {
            entries.add(new Entry(
                    line.task.isPresent() ? kernels.next() : KeyValues.NONE,
                    "line " + line.label.place().line() + ": " + line.remark));
        }
        return entries;
    }
}
