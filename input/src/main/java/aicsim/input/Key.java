package aicsim.input;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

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

    /** A record's own would compare the schemas, and takes Java tens of milliseconds to link. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Key<?> key && name.equals(key.name) && meaning.equals(key.meaning);
    }

    @Override
    public int hashCode() {
        return name.hashCode();
    }

    @Override
    public String toString() {
        return name;
    }
}
