/**
 * Sweeps on Apache Spark.
 *
 * <p>Internal: not part of the supported API.
 */
@NullMarked
package aicsim.spark;

import org.jspecify.annotations.NullMarked;
