package aicsim.llm;

import aicsim.hardware.chip.DataType;
import aicsim.input.InputException;
import java.util.List;
import java.util.Optional;

/** The types in which a model runs: the checkpoint's, unless the user gives others. */
public final class Precision {
    /**
     * What the user gave.
     *
     * @param inputs of the projections; one of 16 bits or more is that of the whole model
     * @param weights of the projections' weights alone
     */
    public record Given(Optional<DataType> inputs, Optional<DataType> weights, Optional<DataType> cache) {}

    private final StoredTypes checkpoint;
    private final Given given;

    public Precision(ConfigFile config, Given given) {
        this.checkpoint = StoredTypes.read(config);
        this.given = given;
    }

    /** Of everything but quantised projections and caches. */
    DataType activations() {
        DataType type = ofWholeModel().orElse(checkpoint.type());
        return type == DataType.HF32 ? DataType.FP32 : type;
    }

    /** Types of one width, such as fp16 and bf16, need no conversion worth timing. */
    DataType cache() {
        DataType type = given.cache
                .or(() -> ofWholeModel().isPresent() ? Optional.empty() : checkpoint.cacheType())
                .orElse(activations());
        if (type.isMicroscaled() || type.bits() > activations().bits()) {
            throw new InputException("a KV cache in " + type + " is not modelled; give --kv-dtype as " + activations()
                    + ", or a narrower type that is not MX");
        }
        return type.bits() == activations().bits() ? activations() : type;
    }

    /** The user's types replace the checkpoint's, and leave alone what it leaves alone. */
    Quantisation of(int layer, Projection projection) {
        List<String> module = projection.modulesIn(layer);
        Quantisation plain = Quantisation.none(ofWholeModel().orElse(checkpoint.type()));
        if (!checkpoint.scheme().map(scheme -> scheme.covers(module)).orElse(true)) {
            return plain;
        }
        if (given.inputs.isEmpty() && given.weights.isEmpty()) {
            return checkpoint
                    .scheme()
                    .map(scheme -> scheme.of(module, activations()))
                    .orElse(plain);
        }
        DataType inputs = given.inputs.orElse(checkpoint.type());
        DataType weights = given.weights.orElse(inputs);
        if (weights != inputs && weights.bits() >= inputs.bits()) {
            throw new InputException("--weight-dtype: must be " + inputs + " or a narrower type, not " + weights);
        }
        return stored(module)
                .filter(stored -> stored.weights() == weights)
                .map(stored -> Quantisation.of(inputs, weights).with(stored.scales()))
                .orElse(Quantisation.of(inputs, weights));
    }

    /** The checkpoint's own types, if it has any that are known. Giving types is the remedy for the others. */
    private Optional<Quantisation> stored(List<String> module) {
        try {
            return checkpoint.scheme().map(scheme -> scheme.of(module, activations()));
        } catch (InputException unknown) {
            return Optional.empty();
        }
    }

    private Optional<DataType> ofWholeModel() {
        return given.inputs.filter(type -> type.bits() >= Short.SIZE);
    }
}
