package aicsim.kernel.attention;

/** The library has a kernel for each of these kinds of work. */
enum Variant {
    PREFILL,
    /** A few new tokens, with keys and values apart. */
    DECODE,
    /** Any number of new tokens on a latent cache. */
    LATENT
}
