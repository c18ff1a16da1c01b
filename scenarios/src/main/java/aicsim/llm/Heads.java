package aicsim.llm;

/** The attention of a layer. */
sealed interface Heads extends Sublayer permits GroupedHeads, LatentHeads {
    /** The elements that one rank caches for a token. */
    long cacheWidth(Deployment deployment);

    /** Adds the kernels from the normalised input to the output projection. */
    void addTo(LayerBuilder layer, int hidden, int window, Deployment deployment);
}
