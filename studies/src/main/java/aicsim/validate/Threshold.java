package aicsim.validate;

import aicsim.input.Names;
import aicsim.input.Place;
import aicsim.input.Quantity;
import aicsim.input.Value;
import aicsim.result.Decimals;
import java.util.Optional;

/**
 * The most that one statistic of the absolute errors may be.
 *
 * @param limit a fraction
 */
public record Threshold(Statistic statistic, double limit) {
    private static final double MAX_PERCENT = 1e6;

    /** What a threshold can be set on. */
    public enum Statistic {
        MEDIAN,
        MEAN,
        P90,
        MAX;

        double of(Errors errors) {
            return switch (this) {
                case MEDIAN -> errors.median();
                case MEAN -> errors.mean();
                case P90 -> errors.p90();
                case MAX -> errors.max();
            };
        }
    }

    /** Reads {@code p90=15%}. The sign is required, since 0.5 could be either a share or a percentage. */
    public static Threshold parse(Place place, String text) {
        String[] parts = text.strip().split("=", -1);
        if (parts.length != 2 || !parts[1].endsWith("%")) {
            throw place.error("expected a statistic and a percentage, such as p90=15%, not " + Names.quote(text));
        }
        Value percent = Value.text(place, "", parts[1].substring(0, parts[1].length() - 1));
        return new Threshold(
                Value.text(place, "", parts[0]).asChoice(Statistic.class),
                percent.as(Quantity.NUMBER, 0, MAX_PERCENT) / 100);
    }

    /** Says how the errors exceed this threshold, if they do. */
    Optional<String> breach(Errors errors) {
        double found = statistic.of(errors);
        return found <= limit
                ? Optional.empty()
                : Optional.of("the " + Names.of(statistic) + " error, " + Decimals.fixed(100 * found, 2)
                        + "%, is above the threshold of " + Decimals.plain(100 * limit) + "%");
    }
}
