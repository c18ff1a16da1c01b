/** The tiling rules of the vendor's matmul library for the Ascend 950. */
@NullMarked
package aicsim.kernel.matmul.library.ascend950;

import org.jspecify.annotations.NullMarked;
