package aicsim.sweep;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** A line of text in a file that one holder has at a time. However the holder's process ends, the file is free again. */
final class LockedNote implements Closeable {
    private static final int MAX_BYTES = 4096;
    private static final int ATTEMPTS = 3;

    /** A lock is the process's, and closing any channel to the file drops it. So no second one is opened. */
    private static final Set<Path> HELD_HERE = ConcurrentHashMap.newKeySet();

    private final Path file;
    private final FileChannel channel;

    private LockedNote(Path file, FileChannel channel) {
        this.file = file;
        this.channel = channel;
    }

    /** Creates the file if need be. Empty if another has it. */
    static Optional<LockedNote> take(Path path) throws IOException {
        Path file = path.toAbsolutePath().resolveSibling(".").toRealPath().resolve(path.getFileName());
        if (!HELD_HERE.add(file)) {
            return Optional.empty();
        }
        Optional<LockedNote> note = Optional.empty();
        try {
            note = lock(file).map(channel -> new LockedNote(file, channel));
            return note;
        } finally {
            if (note.isEmpty()) {
                HELD_HERE.remove(file);
            }
        }
    }

    /** The last holder may delete the file between our opening and locking it; then the lock is on nothing. */
    private static Optional<FileChannel> lock(Path file) throws IOException {
        for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
            Optional<Object> before = identity(file);
            FileChannel channel = FileChannel.open(file, CREATE, READ, WRITE);
            boolean ours = false;
            try {
                ours = before.isPresent() && tryLock(channel) && before.equals(identity(file));
                if (ours) {
                    return Optional.of(channel);
                }
            } finally {
                if (!ours) {
                    channel.close();
                }
            }
        }
        return Optional.empty();
    }

    private static Optional<Object> identity(Path file) throws IOException {
        try {
            Object key = Files.readAttributes(file, BasicFileAttributes.class).fileKey();
            return Optional.of(Objects.requireNonNullElse(key, file));
        } catch (NoSuchFileException e) {
            return Optional.empty();
        }
    }

    private static boolean tryLock(FileChannel channel) {
        try {
            return channel.tryLock() != null;
        } catch (OverlappingFileLockException e) {
            return false;
        } catch (IOException e) {
            // Some network file systems have no locks, which is no reason to refuse the work.
            return true;
        }
    }

    String read() throws IOException {
        return new String(Channels.newInputStream(channel.position(0)).readNBytes(MAX_BYTES), UTF_8);
    }

    void write(String text) throws IOException {
        Channels.newOutputStream(channel.truncate(0)).write(text.getBytes(UTF_8));
        channel.force(false);
    }

    /** A note that is empty by then is deleted. */
    @Override
    public void close() throws IOException {
        if (!channel.isOpen()) {
            return;
        }
        try (channel) {
            if (channel.size() == 0) {
                Files.deleteIfExists(file);
            }
        } finally {
            HELD_HERE.remove(file);
        }
    }
}
