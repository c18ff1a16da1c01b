package aicsim.input;

import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;

/** The warnings of all the cases that one command has read so far, on any thread. */
public final class WarningLog {
    private final AtomicReference<Warnings> all = new AtomicReference<>(Warnings.NONE);

    public void add(Warnings warnings) {
        all.accumulateAndGet(warnings, Warnings::and);
    }

    public Warnings all() {
        return Objects.requireNonNull(all.get());
    }
}
