package aicsim.profile;

import aicsim.input.InputException;
import java.util.Optional;

/**
 * A row of an export that was not imported.
 *
 * @param cause the same words for all rows of its kind
 * @param detail what this row has; may be empty
 * @param isFault the row is broken, and not merely beyond what is modelled
 */
public record Omission(TaskLabel label, Optional<Double> durationUs, String cause, String detail, boolean isFault) {
    /** A task that the chip cannot run as it was imported. */
    public static Omission refused(TaskLabel label, double durationUs, InputException refusal) {
        return new Omission(label, Optional.of(durationUs), "it cannot be simulated", detailOf(label, refusal), true);
    }

    static String detailOf(TaskLabel label, InputException error) {
        return String.valueOf(error.getMessage()).replace(label.place() + ": ", "");
    }

    public String reason() {
        return detail.isEmpty() ? cause : cause + ": " + detail;
    }
}
