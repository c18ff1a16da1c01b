/**
 * A served model at work: vLLM's scheduler, over steps whose times are simulated.
 *
 * <p>Internal: not part of the supported API.
 */
@NullMarked
package aicsim.serve.engine;

import org.jspecify.annotations.NullMarked;
