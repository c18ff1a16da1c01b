package aicsim.kernel.matmul.library;

import aicsim.kernel.matmul.spec.Draft;

/** A tiling, and the reason for its strategy in one line. */
public record Choice(Draft draft, String reason) {}
