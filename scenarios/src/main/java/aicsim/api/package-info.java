/**
 * The supported Java API: load or build a {@link aicsim.api.Simulation}, run it, and read the outcome. A program written
 * against this package keeps working in every later release. All other packages are internal.
 */
@NullMarked
package aicsim.api;

import org.jspecify.annotations.NullMarked;
