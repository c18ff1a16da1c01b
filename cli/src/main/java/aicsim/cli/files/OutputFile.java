package aicsim.cli.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE_NEW;

import aicsim.input.FileLedger;
import aicsim.input.InputException;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.concurrent.ThreadLocalRandom;

/**
 * A text file that is written beside its target, under a name of its own, and takes the target's place only when it is
 * complete. Of several processes that write one target, the last to finish wins.
 */
public final class OutputFile implements AutoCloseable {
    /** Writes a file's content. */
    public interface Content {
        void writeTo(Writer out) throws IOException;
    }

    private final FileLedger.Claim claim;
    private final Path temporary;
    private final Writer writer;

    /** Opens the file now, so that a bad path is reported before any work is done. */
    public OutputFile(Path target) {
        this(FileLedger.claim(target));
    }

    OutputFile(FileLedger.Claim claim) {
        this.claim = claim;
        // Files.createTempFile would hide the output from all other users.
        String unique = HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong());
        this.temporary = claim.target().resolveSibling("aicsim-" + unique + ".partial");
        try {
            this.writer = Files.newBufferedWriter(temporary, UTF_8, CREATE_NEW);
        } catch (IOException e) {
            throw InputException.of(claim.target(), e);
        }
        // For Ctrl-C, which closes nothing.
        temporary.toFile().deleteOnExit();
    }

    public void append(CharSequence text) {
        try {
            writer.append(text);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** Writes the rest of the content, and puts the file in its place. */
    public void finish(Content rest) {
        try {
            rest.writeTo(writer);
            writer.close();
            claim.fill(temporary);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** Discards the file unless it was finished. */
    @Override
    public void close() {
        claim.release();
        try (writer) {
            Files.deleteIfExists(temporary);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private InputException failure(IOException cause) {
        return InputException.of(claim.target(), cause);
    }
}
