/** The tiling rules of the vendor's matmul library for the Ascend 910B. */
@NullMarked
package aicsim.kernel.matmul.library.ascend910b;

import org.jspecify.annotations.NullMarked;
