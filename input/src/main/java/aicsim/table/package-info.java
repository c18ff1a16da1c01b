/**
 * Tables as people and spreadsheets save them, read and written a row at a time.
 *
 * <p>Internal: not part of the supported API.
 */
@NullMarked
package aicsim.table;

import org.jspecify.annotations.NullMarked;
