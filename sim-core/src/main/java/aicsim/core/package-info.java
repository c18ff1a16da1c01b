/**
 * The clock and the event list, both DSOL's, run on the calling thread.
 *
 * <p>Internal: not part of the supported API.
 */
@NullMarked
package aicsim.core;

import org.jspecify.annotations.NullMarked;
