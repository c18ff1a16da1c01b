/**
 * The AI Core: its engines, their pipes and their instructions.
 *
 * <p>Internal: not part of the supported API.
 */
@NullMarked
package aicsim.hardware.aicore;

import org.jspecify.annotations.NullMarked;
