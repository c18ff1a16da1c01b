/**
 * What a kernel is: operands, and a lazy instruction stream for each core. Each op has a package below this.
 *
 * <p>Internal: not part of the supported API.
 */
@NullMarked
package aicsim.kernel;

import org.jspecify.annotations.NullMarked;
