package aicsim.cli.report;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A scenario that serves a model so small that its steps take no time to simulate. */
final class ServePageInput {
    private ServePageInput() {}

    /** @param keys further keys of {@code serve}, as in a flow mapping */
    static Path write(Path folder, String chipName, String keys) throws IOException {
        Files.writeString(folder.resolve("config.json"), """
                {"model_type": "llama", "hidden_size": 256, "intermediate_size": 512, "num_hidden_layers": 2,
                 "num_attention_heads": 2, "num_key_value_heads": 2, "vocab_size": 1024, "max_position_embeddings": 512}
                """);
        return Files.writeString(folder.resolve("serve.yaml"), """
                chip: {base: Ascend950DT, cores: 3, name: "%s"}
                timing: ideal
                serve: {model: config.json, %s}
                """.formatted(chipName, keys));
    }
}
