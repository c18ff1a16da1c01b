/**
 * What users write, as values that remember their file, line and key, so that every error can name them.
 *
 * <p>Internal: not part of the supported API.
 */
@NullMarked
package aicsim.input;

import org.jspecify.annotations.NullMarked;
