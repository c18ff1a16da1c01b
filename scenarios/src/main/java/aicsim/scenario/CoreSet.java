package aicsim.scenario;

import it.unimi.dsi.fastutil.ints.IntList;
import java.util.OptionalInt;

/**
 * The AI Cores of a stream.
 *
 * @param ids those that its kernels may run on
 * @param limit if there is one, a kernel takes at most so many, whichever are free; and otherwise the first that it needs
 */
public record CoreSet(IntList ids, OptionalInt limit) {
    /** How many a kernel is planned for. */
    public int count() {
        return Math.min(ids.size(), limit.orElse(ids.size()));
    }

    /** Such as "cores 0-7", or "any 8 of cores 0-23". */
    public String spell() {
        return (count() < ids.size() ? "any " + count() + " of " : "") + "cores " + CoreIds.spell(ids);
    }
}
