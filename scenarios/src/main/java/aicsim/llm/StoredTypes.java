package aicsim.llm;

import aicsim.hardware.chip.DataType;
import aicsim.input.Fields;
import aicsim.input.Names;
import aicsim.input.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The types in which a model is stored, from its {@code config.json} and the files beside it.
 *
 * @param type of whatever is not quantised
 * @param cache what names the type of the KV cache, if that is quantised
 */
record StoredTypes(DataType type, Optional<QuantisationScheme> scheme, Optional<Value> cache) {
    private static final List<String> CACHE_KEYS =
            List.of("kv_cache_scheme", "kv_cache_quant_algo", "kv_quant_type", "kv_cache_type", "fa_quant_type");

    static StoredTypes read(ConfigFile config) {
        // The places that may describe quantisation, the most exact first.
        List<Fields> places = new ArrayList<>();
        Optional<Value> quantize = config.find("quantize");
        Stream.concat(Stream.of(""), quantize.map(name -> "_" + name.asText().replaceAll("\\W", "")).stream())
                .flatMap(suffix -> config.beside("quant_model_description" + suffix + ".json").stream())
                .forEach(places::add);
        config.find("quantization_config").map(Value::asFields).ifPresent(places::add);
        config.beside("hf_quant_config.json")
                .map(file -> file.get("quantization").map(Value::asFields).orElse(file))
                .ifPresent(places::add);
        quantize.map(name -> Fields.empty(name.place()).with(name)).ifPresent(places::add);

        Optional<QuantisationScheme> scheme = places.stream()
                .flatMap(place -> ModuleTypes.read(place).or(() -> QuantisationConfig.read(place)).stream())
                .findFirst();
        Optional<Value> cache = places.stream()
                .flatMap(place -> CACHE_KEYS.stream().flatMap(key -> place.get(key).stream()))
                .findFirst();
        if (scheme.isEmpty()
                && cache.isEmpty()
                && places.stream().anyMatch(place -> !place.keys().isEmpty())) {
            throw places.get(0).error("quant_method", "is required, or else a type for each weight of the layers");
        }
        return new StoredTypes(config.storedType(), scheme, cache);
    }

    Optional<DataType> cacheType() {
        return cache.map(named -> {
            if (named.isMapping()) {
                return QuantisationConfig.type(named.asFields());
            }
            if (Names.lower(named.asText()).matches("c8|fak?quant")) {
                return DataType.INT8;
            }
            return DataType.named(named.asText())
                    .orElseThrow(
                            () -> named.error(Names.quote(named.asText()) + " is not a known type; give --kv-dtype"));
        });
    }
}
