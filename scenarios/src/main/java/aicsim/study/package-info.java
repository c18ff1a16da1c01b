/**
 * Questions that take several runs to answer.
 *
 * <p>Internal: not part of the supported API.
 */
@NullMarked
package aicsim.study;

import org.jspecify.annotations.NullMarked;
