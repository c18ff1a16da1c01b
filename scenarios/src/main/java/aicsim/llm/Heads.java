package aicsim.llm;

/** The attention of a layer. */
sealed interface Heads permits GroupedHeads, LatentHeads {
    double parameters(int hidden);

    /** The elements that one rank caches for a token. */
    long cacheWidth(Deployment deployment);

    /** Adds the kernels from the normalised input to the output projection. */
    void addTo(LayerBuilder layer, int hidden, Deployment deployment);
}
