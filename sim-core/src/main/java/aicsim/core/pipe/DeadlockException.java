package aicsim.core.pipe;

import java.util.List;

/** Pipes wait for flags that nothing is left to set. */
public final class DeadlockException extends RuntimeException {
    /** Cores mostly run the same program, so the pipes of the first few tell the whole story. */
    private static final int MOST_SHOWN = 7;

    DeadlockException(List<String> blocked) {
        super("deadlock: " + String.join("\n  and ", blocked.subList(0, Math.min(MOST_SHOWN, blocked.size())))
                + (blocked.size() > MOST_SHOWN ? "\n  and " + (blocked.size() - MOST_SHOWN) + " more pipes" : ""));
    }
}
