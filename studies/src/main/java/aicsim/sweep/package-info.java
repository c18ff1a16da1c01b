/**
 * Many cases from one file: the rows of a table, or the points of a scenario's sweep block.
 *
 * <p>Internal: not part of the supported API.
 */
@NullMarked
package aicsim.sweep;

import org.jspecify.annotations.NullMarked;
