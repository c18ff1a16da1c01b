package aicsim.profile;

import aicsim.hardware.aicore.PipeKind;
import aicsim.input.Names;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A row of an export that is a kernel of ours.
 *
 * @param blockDim how many cores it was launched on, as written
 * @param pipeUs busy times, as means over the cores used; only those that were collected
 */
public record Task(
        TaskLabel label, String blockDim, TaskKernel kernel, double durationUs, Map<PipeKind, Double> pipeUs) {
    /** The pipes that the profiler times. */
    public static final List<PipeKind> PIPES =
            PipeKind.ALL.stream().filter(pipe -> pipe != PipeKind.DMA).toList();

    /** Tasks of one kind are repeats of each other. */
    public record Kind(String type, TaskKernel kernel) {}

    public Kind kind() {
        return new Kind(label.type(), kernel);
    }

    static Task read(TaskLabel label, Cells cells, Evidence evidence) {
        double durationUs = cells.positive(Column.DURATION)
                .orElseThrow(() -> Omitted.fault("it has no duration", Names.quote(cells.written(Column.DURATION))));
        TaskKernel kernel = Operators.read(cells, evidence);
        // The profiler fills the columns of the kind of core that did not run with zeros.
        boolean cubeRan = !cells.number(Column.CUBE_CORE_TIME).equals(Optional.of(0.0));
        boolean vectorRan = !cells.number(Column.VECTOR_CORE_TIME).equals(Optional.of(0.0));
        Map<PipeKind, Double> pipeUs = new EnumMap<>(PipeKind.class);
        for (PipeKind pipe : PIPES) {
            if (pipe.isOnCubeCore() ? cubeRan : vectorRan) {
                cells.number(Column.of(pipe)).ifPresent(busyUs -> pipeUs.put(pipe, busyUs));
            }
        }
        return new Task(label, cells.id(Column.BLOCK_DIM), kernel, durationUs, pipeUs);
    }
}
