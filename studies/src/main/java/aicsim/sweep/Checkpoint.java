package aicsim.sweep;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import aicsim.input.InputException;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/**
 * A sweep's output in the making. Each line goes to {@code OUT.partial} at once and in order, so whatever stops the
 * process leaves the start of the final file there. {@code OUT.partial.id} says which input it belongs to.
 */
public final class Checkpoint implements AutoCloseable {
    private final Path target;
    private final Path partial;
    private final Path identity;
    private final FileChannel channel;
    private long rows;
    private long failures;

    /** Takes the file for this process, without changing it yet. */
    public Checkpoint(Path target) {
        if (Files.exists(target) && !Files.isRegularFile(target)) {
            throw new InputException(target + ": is a folder or a device; name a file");
        }
        this.target = target;
        this.partial = Path.of(target + ".partial");
        this.identity = Path.of(partial + ".id");
        try {
            this.channel = FileChannel.open(partial, CREATE, READ, WRITE);
        } catch (IOException e) {
            throw InputException.of(target, e);
        }
        if (isHeldByAnother()) {
            close();
            throw new InputException(partial + ": another sweep is writing this file");
        }
    }

    /** Starts from the header, whatever was there. */
    public void start(String input, String header) {
        try {
            channel.truncate(0);
            Files.writeString(identity, input);
            write(header);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** Keeps the whole rows that are there, if there are any. They must come from the same input. */
    public void resume(String input, String header) {
        try {
            long end = scan();
            if (rows == 0) {
                start(input, header);
            } else if (Files.exists(identity) && Files.readString(identity).equals(input)) {
                channel.truncate(end).position(end);
            } else {
                throw new InputException(partial + ": cannot resume, because the input, a chip file, --set or aicsim"
                        + " itself has changed, or " + identity.getFileName() + " is gone; undo that, or leave out"
                        + " --resume to start again");
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** Written so far, by this process and those before it. */
    public long rows() {
        return rows;
    }

    /** How many of the rows have an error. */
    public long failures() {
        return failures;
    }

    public void add(Sweep.Outcome outcome) {
        try {
            write(outcome.line());
        } catch (IOException e) {
            throw failure(e);
        }
        rows++;
        failures += outcome.failure().isPresent() ? 1 : 0;
    }

    /** Puts the file in its place. */
    public void finish() {
        try {
            channel.force(false);
            channel.close();
            Files.move(partial, target, StandardCopyOption.ATOMIC_MOVE);
            Files.deleteIfExists(identity);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    @Override
    public void close() {
        try {
            channel.close();
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private boolean isHeldByAnother() {
        try {
            return channel.tryLock() == null;
        } catch (OverlappingFileLockException e) {
            return true;
        } catch (IOException e) {
            // Some network file systems have no locks, which is no reason to refuse the work.
            return false;
        }
    }

    /**
     * Counts the whole rows, and returns where they end. A line end inside quotes ends no row; a row has failed unless
     * its last cell is empty; and zeros are what a power cut leaves in place of data.
     */
    private long scan() throws IOException {
        InputStream bytes = new BufferedInputStream(Channels.newInputStream(channel));
        boolean quoted = false;
        int previous = 0;
        long read = 0;
        long end = 0;
        for (int next = bytes.read(); next > 0; previous = next, next = bytes.read()) {
            read++;
            quoted ^= next == '"';
            if (next == '\n' && !quoted) {
                boolean isHeader = end == 0;
                rows += isHeader ? 0 : 1;
                failures += isHeader || previous == ',' ? 0 : 1;
                end = read;
            }
        }
        return end;
    }

    private void write(String line) throws IOException {
        ByteBuffer bytes = UTF_8.encode(line);
        while (bytes.hasRemaining()) {
            channel.write(bytes);
        }
    }

    private InputException failure(IOException cause) {
        return new InputException(InputException.of(partial, cause).getMessage() + "; its " + rows
                + " finished rows are kept, and --resume goes on from them");
    }
}
