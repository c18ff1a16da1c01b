/**
 * Runs a scenario on a simulated chip. A {@code Workload} decides what runs next, and an {@code Executor} how long it
 * takes; a {@code Step} goes one way between them, and a {@code StepOutcome} the other.
 *
 * <p>Internal: not part of the supported API.
 */
@NullMarked
package aicsim.replay;

import org.jspecify.annotations.NullMarked;
