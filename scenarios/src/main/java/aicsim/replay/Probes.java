package aicsim.replay;

import aicsim.core.pipe.Observer;
import aicsim.result.Window;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What watches a run. Nothing here changes its timing.
 *
 * @param pathFrom asks for the critical path, with marks from this time on
 */
public record Probes(List<Observer> observers, List<Window> windows, Optional<Long> pathFrom) {
    public static final Probes NONE = new Probes(List.of(), List.of(), Optional.empty());

    public Probes with(Observer observer) {
        return and(new Probes(List.of(observer), List.of(), Optional.empty()));
    }

    public Probes with(Window window) {
        return and(new Probes(List.of(), List.of(window), Optional.empty()));
    }

    public Probes withPath(long marksFrom) {
        return new Probes(observers, windows, Optional.of(marksFrom));
    }

    public Probes and(Probes other) {
        return new Probes(
                Stream.concat(observers.stream(), other.observers.stream()).toList(),
                Stream.concat(windows.stream(), other.windows.stream()).toList(),
                pathFrom.or(other::pathFrom));
    }
}
