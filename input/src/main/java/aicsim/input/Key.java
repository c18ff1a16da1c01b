package aicsim.input;

import java.util.Optional;

/**
 * The one declaration of a key, which is a YAML field, a CSV column and a {@code --set} argument alike. Keys are made by
 * a {@link KeyTable}.
 *
 * @param fallback the default, if it is the same whatever the chip and the other keys
 * @param defaultInWords for the manual, in Markdown; like {@code meaning}
 */
public record Key<T>(
        String name, Type<T> type, Optional<T> fallback, boolean isRequired, String defaultInWords, String meaning) {
    /** This key, in a mapping whose sizes no stream draws. */
    public Key<T> fixed() {
        return new Key<>(name, type.fixed(), fallback, isRequired, defaultInWords, meaning);
    }

    /** The value as if a user had written it at this place. */
    public Value at(Place place, T value) {
        return Value.ofPlain(place, name, type.spell(value));
    }

    @Override
    public String toString() {
        return name;
    }
}
