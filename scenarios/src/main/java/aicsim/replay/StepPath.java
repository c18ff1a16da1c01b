package aicsim.replay;

import aicsim.core.pipe.Execution;
import aicsim.core.pipe.Trail;
import aicsim.hardware.aicore.PipeKind;
import aicsim.hardware.aicore.Unit;
import aicsim.hardware.chip.Limit;
import aicsim.result.CriticalPath;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongUnaryOperator;

/**
 * The critical path of a step after its launch.
 *
 * @param picos by cause, of what was simulated. A sampled run spends the rest alike.
 * @param marks in the run's time
 */
record StepPath(Map<Limit, Long> picos, List<CriticalPath.Mark> marks) {
    static final StepPath NONE = new StepPath(Map.of(), List.of());

    /** @param inRun the run's time at an instant of the execution's clock */
    static StepPath of(Execution execution, LongUnaryOperator inRun) {
        return execution.trail().map(trail -> of(trail, inRun)).orElse(NONE);
    }

    private static StepPath of(Trail trail, LongUnaryOperator inRun) {
        Map<Limit, Long> picos = new EnumMap<>(Limit.class);
        trail.totals()
                .int2LongEntrySet()
                .forEach(total -> picos.put(Limit.ALL.get(total.getIntKey()), total.getLongValue()));
        return new StepPath(
                picos,
                trail.marks().stream()
                        .map(mark -> new CriticalPath.Mark(
                                Limit.ALL.get(mark.cause()),
                                Optional.of(Unit.of(mark.processor())),
                                Optional.of(mark.pipe())
                                        .filter(pipe -> pipe != Trail.NO_PIPE)
                                        .map(PipeKind.ALL::get),
                                inRun.applyAsLong(mark.start()),
                                inRun.applyAsLong(mark.end())))
                        .toList());
    }

    /** For a projected step that is like this one. */
    StepPath withoutMarks() {
        return marks.isEmpty() ? this : new StepPath(picos, List.of());
    }
}
