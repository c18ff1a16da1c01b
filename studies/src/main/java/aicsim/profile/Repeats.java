package aicsim.profile;

import aicsim.hardware.aicore.PipeKind;
import java.util.DoubleSummaryStatistics;
import java.util.EnumMap;
import java.util.Map;

/** Tasks of one operator on one kernel, and the spread of their times. */
public final class Repeats {
    private final Task first;
    private final DoubleSummaryStatistics durationUs = new DoubleSummaryStatistics();
    private final Map<PipeKind, DoubleSummaryStatistics> pipeUs = new EnumMap<>(PipeKind.class);

    Repeats(Task first) {
        this.first = first;
    }

    void add(Task task) {
        durationUs.accept(task.durationUs());
        task.pipeUs().forEach((pipe, busyUs) -> pipeUs.computeIfAbsent(pipe, unseen -> new DoubleSummaryStatistics())
                .accept(busyUs));
    }

    public long count() {
        return durationUs.getCount();
    }

    public double minUs() {
        return durationUs.getMin();
    }

    public double maxUs() {
        return durationUs.getMax();
    }

    /** The first of them, with the mean times of all. */
    public Task mean() {
        Map<PipeKind, Double> means = new EnumMap<>(PipeKind.class);
        pipeUs.forEach((pipe, times) -> means.put(pipe, times.getAverage()));
        return new Task(first.label(), first.blockDim(), first.kernel(), durationUs.getAverage(), means);
    }
}
