/**
 * The fields of a result, each declared once. JSON, sweeps, pages and the tables in the docs are derived from them.
 *
 * <p>Internal: not part of the supported API.
 */
@NullMarked
package aicsim.result.field;

import org.jspecify.annotations.NullMarked;
