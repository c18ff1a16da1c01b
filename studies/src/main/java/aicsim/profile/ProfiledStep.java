package aicsim.profile;

import aicsim.hardware.chip.Chip;
import aicsim.input.KeyValues;
import aicsim.input.Names;
import aicsim.input.Place;
import aicsim.result.Decimals;
import aicsim.scenario.Chain;
import aicsim.scenario.Ops;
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

    /** A kernel's keys or, for a row that was left out, none; and a remark on the row. */
    public record Entry(KeyValues keys, String remark) {}

    private record Line(TaskLabel origin, Optional<Task> task, String remark) {}

    private final List<Line> lines = new ArrayList<>();

    public void add(Task task) {
        String note = task.workload().note();
        add(new Line(
                task.origin(),
                Optional.of(task),
                "measured " + Decimals.plain(task.durationUs()) + " us" + (note.isEmpty() ? "" : "; " + note)));
    }

    public void add(Omission omission) {
        add(new Line(
                omission.origin(),
                Optional.empty(),
                "left out " + omission.origin().type() + ": " + omission.reason()));
    }

    private void add(Line line) {
        Place place = line.origin.place();
        if (lines.size() == MAX_ROWS) {
            throw place.error("more than the limit of " + MAX_ROWS + " rows for a scenario; choose one step with"
                    + " --step, or write a table with --out cases.csv");
        }
        String device =
                lines.isEmpty() ? line.origin.device() : lines.get(0).origin.device();
        if (!line.origin.device().equals(device)) {
            throw place.error("a scenario has one chip, but there are devices " + Names.quote(device) + " and "
                    + Names.quote(line.origin.device()) + "; choose one with --device");
        }
        lines.add(line);
    }

    /** By the streams' names. A kernel is taken to read the output of the one before it, if the sizes agree. */
    public Map<String, List<Entry>> streams(Chip chip) {
        List<Line> ordered = new ArrayList<>(lines);
        if (lines.stream().allMatch(line -> line.origin.startUs().isPresent())) {
            ordered.sort(Comparator.comparing(line -> line.origin.startUs().orElseThrow()));
        }
        Map<String, List<Line>> byStream = new LinkedHashMap<>();
        for (Line line : ordered) {
            String id = line.origin.stream();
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
            TaskLabel label = line.origin;
            KeyValues name = KeyValues.of(Ops.NAME, label.name().isEmpty() ? label.type() : label.name());
            line.task.ifPresentOrElse(
                    task -> chain.add(
                            label.place(),
                            name.and(task.workload().keys()),
                            "line-" + label.place().line()),
                    chain::cut);
        }
        Iterator<KeyValues> kernels = chain.kernels().iterator();
        List<Entry> entries = new ArrayList<>();
        for (Line line : stream) {
            entries.add(new Entry(
                    line.task.isPresent() ? kernels.next() : KeyValues.NONE,
                    "line " + line.origin.place().line() + ": " + line.remark));
        }
        return entries;
    }
}
