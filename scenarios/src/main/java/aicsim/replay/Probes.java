package aicsim.replay;

import aicsim.core.pipe.Observer;
import java.util.List;
import java.util.stream.Stream;

/** What watches a run. Nothing here changes its timing. */
public record Probes(List<Observer> observers, List<Window> windows) {
    public static final Probes NONE = new Probes(List.of(), List.of());

    public Probes with(Observer observer) {
        return new Probes(Stream.concat(observers.stream(), Stream.of(observer)).toList(), windows);
    }

    public Probes with(Window window) {
        return new Probes(
                observers, Stream.concat(windows.stream(), Stream.of(window)).toList());
    }
}
