/**
 * A language model's Hugging Face {@code config.json}, as the kernels that one rank runs.
 *
 * <p>Internal: not part of the supported API.
 */
@NullMarked
package aicsim.llm;

import org.jspecify.annotations.NullMarked;
