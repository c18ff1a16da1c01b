package aicsim.hardware.aicore;

import java.util.function.DoubleSupplier;

/**
 * The rounds of a unit's main loop, some of which a sampled run leaves out. The loop asks before each. A round must take
 * every flag that it sets and free every slot that it fills, so that the rest still runs without it.
 *
 * <p>Work is in any unit that the kernel's loops have in common, and should be about in proportion to time. Units of
 * one AI Core that ask the same questions get the same answers, whenever they ask.
 */
public interface Rounds {
    /** Leaves nothing out. */
    Rounds ALL = new Rounds() {};

    /** Gives a launch's loops their rounds. */
    @FunctionalInterface
    interface Source {
        Source NO_SKIPS = (unit, team, work) -> ALL;

        /**
         * The rounds of one more loop.
         *
         * @param team the same for loops that must get the same answers
         * @param work of all the loop's rounds; worked out only if it is needed
         */
        Rounds of(Unit unit, int team, DoubleSupplier work);
    }

    /** Says, before the first round, that those after so much work are of another kind. No gap spans that point. */
    default void changesAfter(double work) {}

    /** Whether to leave out the next round. */
    default boolean skips(double work) {
        return false;
    }

    /** The same for a round that others wait for. Only a run that ignores flags and time will leave it out. */
    default boolean skipsAwaited(double work) {
        return false;
    }

    /**
     * Whether to leave out the next group of rounds whole. If not, the loop asks for each of them. A group is one span,
     * such as the life of a tile.
     */
    default boolean skipsGroup(double work) {
        return false;
    }
}
