/**
 * The whole-number formulas of a program.
 *
 * <p>They have a parser of their own, because no library fits. JEXL, MVEL, SpEL and Janino are languages that reach
 * Java's classes, and would have to be fenced in. CEL is safe, but brings protobuf to every start, boxes each value, and
 * keeps truth apart from numbers. And none gives the bounds of a formula over a range of its variables, which is what
 * lets a loop of a thousand million turns be counted without running it.
 *
 * <p>Internal: not part of the supported API.
 */
@NullMarked
package aicsim.kernel.program.formula;

import org.jspecify.annotations.NullMarked;
