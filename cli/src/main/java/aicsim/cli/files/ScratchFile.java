package aicsim.cli.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import aicsim.input.InputException;
import java.io.IOException;
import java.io.Reader;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;

/** Text that is too long to keep in memory, and is read back once. Closing deletes it. */
public final class ScratchFile implements AutoCloseable {
    private final Path path;
    private final Writer writer;

    public ScratchFile() {
        Path folder = Path.of(System.getProperty("java.io.tmpdir"));
        try {
            path = Files.createTempFile(folder, "aicsim", ".tmp");
            path.toFile().deleteOnExit();
            writer = Files.newBufferedWriter(path, UTF_8);
        } catch (IOException e) {
            throw InputException.of(folder, e);
        }
    }

    public void append(String text) {
        try {
            writer.write(text);
        } catch (IOException e) {
            throw InputException.of(path, e);
        }
    }

    /** Where all that was appended can be read. */
    public Path flushed() {
        try {
            writer.flush();
            return path;
        } catch (IOException e) {
            throw InputException.of(path, e);
        }
    }

    public void copyTo(Writer out) {
        try (Reader text = Files.newBufferedReader(flushed(), UTF_8)) {
            text.transferTo(out);
            out.flush();
        } catch (IOException e) {
            throw InputException.of(path, e);
        }
    }

    @Override
    public void close() {
        try {
            writer.close();
            Files.delete(path);
        } catch (IOException e) {
            throw InputException.of(path, e);
        }
    }
}
