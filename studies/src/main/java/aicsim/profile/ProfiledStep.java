package aicsim.profile;

import aicsim.hardware.chip.Chip;
import aicsim.input.Names;
import aicsim.input.Place;
import aicsim.result.Decimals;
import aicsim.scenario.Chain;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** An export's rows as the streams of a scenario, each in the order in which its rows started. */
public final class ProfiledStep {
    /** So many kernels stay within the limits of a scenario file. */
    private static final int MAX_ROWS = 25_000;

    /** A kernel's keys or, for a row that was left out, none; and a remark on the row. */
    public record Entry(Map<String, Object> keys, String remark) {}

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
        Map<String, List<Entry>> streams = new LinkedHashMap<>();
        Map<String, Chain> chains = new HashMap<>();
        for (Line line : ordered) {
            TaskLabel origin = line.origin;
            String stream = origin.stream().isEmpty() ? "main" : "stream-" + origin.stream();
            Chain chain = chains.computeIfAbsent(stream, unseen -> new Chain(chip));
            Map<String, Object> keys = new LinkedHashMap<>();
            line.task.ifPresentOrElse(
                    task -> {
                        keys.put("name", origin.name().isEmpty() ? origin.type() : origin.name());
                        keys.putAll(task.workload().keys());
                        chain.add(origin.place(), keys, "line-" + origin.place().line());
                    },
                    chain::cut);
            streams.computeIfAbsent(stream, unseen -> new ArrayList<>())
                    .add(new Entry(keys, "line " + origin.place().line() + ": " + line.remark));
        }
        return streams;
    }
}
