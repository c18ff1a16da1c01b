package aicsim.profile;

import java.util.Optional;

/** Ends the reading of a row, which then becomes an {@link Omission}. Most rows may, so it has no stack trace. */
final class Omitted extends RuntimeException {
    private final String cause;
    private final String detail;
    private final boolean isFault;

    private Omitted(String cause, String detail, boolean isFault) {
        super(cause, null, false, false);
        this.cause = cause;
        this.detail = detail;
        this.isFault = isFault;
    }

    static Omitted unsupported(String cause, String detail) {
        return new Omitted(cause, detail, false);
    }

    static Omitted fault(String cause, String detail) {
        return new Omitted(cause, detail, true);
    }

    Omission of(TaskLabel label, Optional<Double> durationUs) {
        return new Omission(label, durationUs, cause, detail, isFault);
    }
}
