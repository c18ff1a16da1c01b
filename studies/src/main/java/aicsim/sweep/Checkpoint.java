package aicsim.sweep;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import aicsim.input.FileLedger;
import aicsim.input.InputException;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A sweep's output in the making. Each line goes to {@code OUT.partial} at once and in order, so whatever stops the
 * process leaves the start of the final file there. {@code OUT.partial.id} says which input it belongs to, and is
 * locked until the output is in its place, so that no two sweeps mix their rows.
 */
public final class Checkpoint implements AutoCloseable {
    /** How the description of an input starts. A file without it is somebody else's, and is never overwritten. */
    public static final String MARK = "aicsim ";

    private final FileLedger.Claim target;
    private final Path partial;
    private final LockedNote identity;
    private final FileChannel channel;
    private long rows;
    private long failures;

    /** Takes the files for this sweep, without changing them yet. */
    public Checkpoint(Path target) {
        this.target = FileLedger.claim(target);
        this.partial = FileLedger.claim(Path.of(target + ".partial")).target();
        Path note = FileLedger.claim(Path.of(partial + ".id")).target();
        try {
            this.identity = LockedNote.take(note)
                    .orElseThrow(() -> new InputException(partial + ": another sweep is writing this file"));
            this.channel = openPartial(identity, partial);
        } catch (IOException e) {
            throw InputException.of(target, e);
        }
    }

    private static FileChannel openPartial(LockedNote identity, Path partial) throws IOException {
        try {
            String input = identity.read();
            if (!input.isEmpty() && !input.startsWith(MARK)) {
                throw new InputException(partial + ".id: is in the way, and no sweep left it; move or delete it");
            }
            if (input.isEmpty() && Files.exists(partial) && Files.size(partial) > 0) {
                throw new InputException(partial + ": is in the way, and has no .id file to show that a sweep left it;"
                        + " move or delete it");
            }
            return FileChannel.open(partial, CREATE, READ, WRITE);
        } catch (IOException | InputException e) {
            identity.close();
            throw e;
        }
    }

    /** Starts from the header, whatever an earlier sweep left. {@code input} starts with {@link #MARK}. */
    public void start(String input, String header) {
        try {
            channel.truncate(0);
            identity.write(input);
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
            } else if (identity.read().equals(input)) {
                channel.truncate(end).position(end);
            } else {
                throw new InputException(partial + ": cannot resume, because the input, a chip file, --set or aicsim"
                        + " itself has changed; undo that, or leave out --resume to start again");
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
        FileLedger.check();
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
            target.fill(partial);
            identity.write("");
        } catch (IOException e) {
            throw failure(e);
        }
    }

    @Override
    public void close() {
        try (identity) {
            channel.close();
        } catch (IOException e) {
            throw failure(e);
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
