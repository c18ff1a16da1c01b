package aicsim.cli.options;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How a model is divided among ranks, and its types, as typed for {@code import} or {@code serve}. */
final class RankOptions {
    @Option(names = "--tp", paramLabel = "N", description = "Tensor-parallel ranks (default: 1).")
    @Nullable
    String tensorRanks;

    @Option(names = "--ep", paramLabel = "N", description = "Expert-parallel ranks (default: 1).")
    @Nullable
    String expertRanks;

    @Option(names = "--dtype", paramLabel = "TYPE", description = "The type of the projections' inputs and weights.")
    @Nullable
    String type;

    @Option(names = "--weight-dtype", paramLabel = "TYPE", description = "A narrower type for their weights alone.")
    @Nullable
    String weightType;

    @Option(names = "--kv-dtype", paramLabel = "TYPE", description = "The type of the KV cache.")
    @Nullable
    String cacheType;
}
