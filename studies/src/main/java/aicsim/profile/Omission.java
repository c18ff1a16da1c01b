package aicsim.profile;

import aicsim.input.InputException;
import java.util.Optional;

/**
 * A row of an export that was not imported.
 *
 * @param cause the same words for all rows of its kind
 * @param detail what this row has; may be empty
 */
public record Omission(TaskLabel label, Optional<Double> durationUs, String cause, String detail, Kind kind) {
    /** Why a row was left out. */
    public enum Kind {
        /** It is beyond what is modelled. */
        UNSUPPORTED,
        /** It communicates, and most of its time may be waiting. */
        COLLECTIVE,
        /** It is broken. */
        FAULT
    }

    /** A task that the chip cannot run as it was imported. */
    public static Omission refused(TaskLabel label, double durationUs, InputException refusal) {
        return new Omission(
                label, Optional.of(durationUs), "it cannot be simulated", detailOf(label, refusal), Kind.FAULT);
    }

    static String detailOf(TaskLabel label, InputException error) {
        return String.valueOf(error.getMessage()).replace(label.place() + ": ", "");
    }

    public String reason() {
        return detail.isEmpty() ? cause : cause + ": " + detail;
    }
}
