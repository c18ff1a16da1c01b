package aicsim.profile;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The rows that were not imported, counted by operator and cause in bounded memory. */
public final class Omissions {
    private static final int LINES_KEPT = 10;
    private static final int MAX_TYPES = 10_000;

    /**
     * Rows of one operator that were left out for one cause.
     *
     * @param reason that of the first
     * @param lines of the first few
     */
    public record Group(String type, String reason, Omission.Kind kind, long rows, double totalUs, List<Long> lines) {
        public boolean isFault() {
            return kind == Omission.Kind.FAULT;
        }

        private Group plus(Group later) {
            List<Long> first = lines.size() == LINES_KEPT
                    ? lines
                    : Stream.concat(lines.stream(), later.lines.stream()).toList();
            return new Group(type, reason, kind, rows + later.rows, totalUs + later.totalUs, first);
        }
    }

    private final Map<List<String>, Group> groups = new LinkedHashMap<>();

    public void add(Omission omission) {
        add(omission, 1);
    }

    /** Adds the first of {@code rows} rows, with the duration of them all. */
    public void add(Omission first, long rows) {
        String type = first.label().type();
        if (groups.size() >= MAX_TYPES && !groups.containsKey(List.of(type, first.cause()))) {
            type = "(further operators)";
        }
        List<Long> lines = List.of(first.label().place().line());
        groups.merge(
                List.of(type, first.cause()),
                new Group(
                        type,
                        first.reason(),
                        first.kind(),
                        rows,
                        first.durationUs().orElse(0.0),
                        lines),
                Group::plus);
    }

    /** Faults first, and then by the time that they took. */
    public List<Group> groups() {
        return groups.values().stream()
                .sorted(Comparator.comparing(Group::isFault)
                        .thenComparingDouble(Group::totalUs)
                        .reversed())
                .toList();
    }
}
