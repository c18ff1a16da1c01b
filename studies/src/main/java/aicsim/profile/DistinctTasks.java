package aicsim.profile;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Gathers equal tasks, so that memory grows with the different kernels of an export and not with its rows. */
public final class DistinctTasks {
    /** So many, with their results, fit in a heap of 256 MiB. */
    static final int MAX_KINDS = 25_000;

    private final Map<Task.Kind, Repeats> kinds = new LinkedHashMap<>();

    public void add(Task task) {
        kinds.computeIfAbsent(task.kind(), unseen -> new Repeats(task)).add(task);
        if (kinds.size() > MAX_KINDS) {
            throw task.label()
                    .place()
                    .error("more than the limit of " + MAX_KINDS + " different kernels; choose one step with --step");
        }
    }

    /** In the order of their first rows. */
    public List<Repeats> all() {
        return List.copyOf(kinds.values());
    }
}
