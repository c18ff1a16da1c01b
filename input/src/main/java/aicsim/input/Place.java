package aicsim.input;

/** Where a value was written: a file and a line from 1, or another source, such as {@code --set}, and line 0. */
public record Place(String source, long line) {
    public static Place of(String source) {
        return new Place(source, 0);
    }

    public InputException error(String cause) {
        return new InputException(this + ": " + cause);
    }

    @Override
    public String toString() {
        return line > 0 ? source + ":" + line : source;
    }
}
