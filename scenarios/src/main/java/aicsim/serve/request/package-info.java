/**
 * The requests that a served model is offered: read from a trace, or generated.
 *
 * <p>Internal: not part of the supported API.
 */
@NullMarked
package aicsim.serve.request;

import org.jspecify.annotations.NullMarked;
