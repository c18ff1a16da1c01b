package aicsim.llm;

/** The second half of a layer. */
sealed interface FeedForward extends Sublayer permits Mlp, Experts {
    /** The parameters that one token does not use. */
    double idleParameters(int hidden);

    /** Adds the kernels from the normalised input until every tensor-parallel rank has the output. */
    void addTo(LayerBuilder layer, int hidden, Deployment deployment);

    /** The inner width of all that one token passes through. */
    long activeWidth();
}
