package aicsim.input;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Input that cannot be used. The message is whole: it names the place and the cause, and is shown as it is. */
public final class InputException extends RuntimeException {
    public InputException(String message) {
        super(message);
    }

    /** A file that cannot be read or written, with the reason in plain words. */
    public static InputException of(Path file, IOException cause) {
        String reason = String.valueOf(cause.getMessage());
        if (cause instanceof NoSuchFileException) {
            reason = "no such file or folder";
        } else if (cause instanceof AccessDeniedException) {
            reason = "permission denied";
        } else if (cause instanceof FileSystemException named && named.getReason() != null) {
            reason = named.getReason();
        } else if (cause instanceof CharacterCodingException) {
            reason = "not UTF-8 text; save it as UTF-8";
        }
        return new InputException(file + ": " + reason);
    }
}
