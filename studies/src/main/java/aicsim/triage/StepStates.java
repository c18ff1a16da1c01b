package aicsim.triage;

import aicsim.hardware.chip.Chip;
import aicsim.hardware.memory.L2Legacy;
import aicsim.hardware.memory.MemorySystem;
import aicsim.input.InputException;
import aicsim.input.KeyValues;
import aicsim.profile.Task;
import aicsim.scenario.ScenarioKeys;
import aicsim.scenario.ScenarioReader;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Counts the states of L2 in which the calls of each kernel began. Tasks come in the order in which they ran. */
final class StepStates {
    private static final int MAX_DEVICES = 1024;

    private final ScenarioReader reader;
    private final long capacity;
    private final Map<String, L2History> devices = new HashMap<>();
    private final Map<KeyValues, L2Visit> visits = new HashMap<>();
    private final Map<Task.Kind, Map<L2Legacy, Long>> calls = new HashMap<>();

    StepStates(ScenarioReader reader) {
        Chip chip = reader.chip();
        this.reader = reader;
        this.capacity = MemorySystem.l2Capacity(
                reader.overrides().get(ScenarioKeys.TIMING).map(chip::under).orElse(chip));
    }

    void add(Task task) {
        L2Legacy found = devices.computeIfAbsent(task.label().device(), unseen -> new L2History((double) capacity))
                .run(visits.computeIfAbsent(task.kernel().keys(), unseen -> visit(task)));
        calls.computeIfAbsent(task.kind(), unseen -> new LinkedHashMap<>()).merge(found, 1L, Long::sum);
        if (devices.size() > MAX_DEVICES) {
            throw task.label()
                    .place()
                    .error("more than the limit of " + MAX_DEVICES + " devices; choose one with --device");
        }
    }

    /** How many of the tasks that are equal to this one began in each state. */
    Map<L2Legacy, Long> of(Task task) {
        return calls.getOrDefault(task.kind(), Map.of());
    }

    private L2Visit visit(Task task) {
        try {
            return L2Visit.of(task.kernel(), task.label().place(), reader);
        } catch (InputException toldWhenItIsSimulated) {
            return new L2Visit(List.of());
        }
    }
}
