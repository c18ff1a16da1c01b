package aicsim.replay;

import aicsim.core.pipe.Observer;
import aicsim.result.Window;
import java.util.List;
import java.util.stream.Stream;

/** What watches a run. Nothing here changes its timing. */
public record Probes(List<Observer> observers, List<Window> windows) {
    public static final Probes NONE = new Probes(List.of(), List.of());

    public Probes with(Observer observer) {
        return and(new Probes(List.of(observer), List.of()));
    }

    public Probes and(Probes other) {
        return new Probes(
                Stream.concat(observers.stream(), other.observers.stream()).toList(),
                Stream.concat(windows.stream(), other.windows.stream()).toList());
    }

    public Probes with(Window window) {
        return and(new Probes(List.of(), List.of(window)));
    }
}
