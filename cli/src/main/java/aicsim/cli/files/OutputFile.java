package aicsim.cli.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import aicsim.input.InputException;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;

/** A text file that is written beside its target, and takes the target's place only when it is complete. */
public final class OutputFile implements AutoCloseable {
    /** Writes a file's content. */
    public interface Content {
        void writeTo(Writer out) throws IOException;
    }

    private final Path target;
    private final Path partial;
    private final Writer writer;

    /** Opens the file now, so that a bad path is reported before any work is done. */
    public OutputFile(Path target) {
        if (Files.exists(target) && !Files.isRegularFile(target)) {
            throw new InputException(target + ": is a folder or a device; name a file");
        }
        this.target = target;
        this.partial = partialOf(target);
        try {
            this.writer = Files.newBufferedWriter(partial, UTF_8);
        } catch (IOException e) {
            throw InputException.of(target, e);
        }
    }

    /** Refuses a target that is one of the others, or whose partial file is. {@code option} is what named it. */
    public static void requireApart(Path target, List<Path> others, String option) {
        for (Path written : List.of(target, partialOf(target))) {
            if (others.stream().anyMatch(other -> isSame(written, other))) {
                throw new InputException(
                        written + ": the command already reads or writes it; give " + option + " another name");
            }
        }
    }

    private static boolean isSame(Path one, Path other) {
        try {
            return (Files.exists(one) && Files.exists(other))
                    ? Files.isSameFile(one, other)
                    : one.toAbsolutePath()
                            .normalize()
                            .equals(other.toAbsolutePath().normalize());
        } catch (IOException e) {
            throw InputException.of(one, e);
        }
    }

    private static Path partialOf(Path target) {
        return Path.of(target + ".partial");
    }

    public static void write(Path target, Content content) {
        try (OutputFile file = new OutputFile(target)) {
            file.finish(content);
        }
    }

    /** Makes a folder for such files now, for the same reason that they are opened early. */
    static Path makeFolder(Path folder) {
        if (Files.exists(folder) && !Files.isDirectory(folder)) {
            throw new InputException(folder + ": is a file; name a folder");
        }
        try {
            Files.createDirectories(folder);
            return folder;
        } catch (IOException e) {
            throw InputException.of(folder, e);
        }
    }

    public Writer writer() {
        return writer;
    }

    /** A failure to write, as an error that names this file. */
    public InputException failure(IOException cause) {
        return InputException.of(target, cause);
    }

    /** Writes the rest of the content, and puts the file in its place. */
    public void finish(Content rest) {
        try {
            rest.writeTo(writer);
            writer.close();
            Files.move(partial, target, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** Discards the file unless it was finished. */
    @Override
    public void close() {
        try (writer) {
            Files.deleteIfExists(partial);
        } catch (IOException e) {
            throw failure(e);
        }
    }
}
