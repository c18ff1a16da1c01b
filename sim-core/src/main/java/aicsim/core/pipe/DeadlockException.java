package aicsim.core.pipe;

import java.util.List;

/** Pipes wait for flags that nothing is left to set. */
public final class DeadlockException extends RuntimeException {
    private static final int MOST_SHOWN = 4;

    DeadlockException(List<String> blocked) {
        super("deadlock: " + String.join("; ", blocked.subList(0, Math.min(MOST_SHOWN, blocked.size())))
                + (blocked.size() > MOST_SHOWN ? "; and " + (blocked.size() - MOST_SHOWN) + " more pipes" : ""));
    }
}
