package aicsim.llm;

/** The attention of a layer. */
sealed interface Heads extends Sublayer permits GroupedHeads, LatentHeads {
    /** The elements that one rank caches for a token. */
    long cacheWidth(Deployment deployment);

    /** Adds the kernels from the normalised input to the output projection. */
    void addTo(LayerBuilder layer, int hidden, int window, Deployment deployment);

    /** Adds those of them that depend on the sequences' lengths. Decodes and prompts have kernels of their own. */
    default void attend(LayerBuilder layer, int window, Deployment deployment) {
        Batch batch = deployment.batch();
        if (batch.decodes().count() > 0) {
            attend(layer, window, deployment, batch.decodes(), true);
        }
        if (batch.prompts().count() > 0) {
            attend(layer, window, deployment, batch.prompts(), false);
        }
    }

    void attend(LayerBuilder layer, int window, Deployment deployment, Lengths sequences, boolean isDecode);
}
