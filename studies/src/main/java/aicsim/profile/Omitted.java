package aicsim.profile;

import java.util.Optional;

/** Ends the reading of a row, which then becomes an {@link Omission}. Most rows may, so it has no stack trace. */
final class Omitted extends RuntimeException {
    private final String cause;
    private final String detail;
    private final Omission.Kind kind;

    private Omitted(String cause, String detail, Omission.Kind kind) {
        super(cause, null, false, false);
        this.cause = cause;
        this.detail = detail;
        this.kind = kind;
    }

    static Omitted unsupported(String cause, String detail) {
        return new Omitted(cause, detail, Omission.Kind.UNSUPPORTED);
    }

    static Omitted collective(String cause) {
        return new Omitted(cause, "", Omission.Kind.COLLECTIVE);
    }

    static Omitted fault(String cause, String detail) {
        return new Omitted(cause, detail, Omission.Kind.FAULT);
    }

    Omission of(TaskLabel label, Optional<Double> durationUs) {
        return new Omission(label, durationUs, cause, detail, kind);
    }
}
