package aicsim.validate;

/**
 * A case that could not be read or run.
 *
 * @param reason without the case's own place
 */
public record BadRow(CaseOrigin origin, String reason) {
    @Override
    public String toString() {
        return origin.place() + (origin.id().isEmpty() ? "" : " (" + origin.id() + ")") + ": " + reason;
    }
}
