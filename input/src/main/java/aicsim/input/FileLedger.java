package aicsim.input;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The files that one command reads and writes. Every reader calls {@link #keep} and every writer {@link #claim}, in any
 * order, so no output replaces an input or another output, whatever named them and by whichever link.
 *
 * <p>A clash is remembered. A table's row may take the error for its own and let the work go on, but no output takes
 * its place after it.
 */
public final class FileLedger {
    /** Threads that a command starts share its ledger. Other commands in the process do not. */
    private static final ThreadLocal<@Nullable FileLedger> OF_COMMAND = new InheritableThreadLocal<>();

    private final Index kept = new Index();
    private final Index claimed = new Index();
    private @Nullable String clash;

    private FileLedger() {}

    /** Runs a command with a ledger of its own. Outside of one, nothing is recorded. */
    public static int during(IntSupplier command) {
        FileLedger outer = OF_COMMAND.get();
        OF_COMMAND.set(new FileLedger());
        try {
            return command.getAsInt();
        } finally {
            OF_COMMAND.set(outer);
        }
    }

    /** Records a file that no output may replace, and refuses it if one is about to. */
    public static void keep(Path file) {
        FileLedger ledger = OF_COMMAND.get();
        if (ledger != null) {
            ledger.addInput(file);
        }
    }

    /** Takes a path for an output, unless the command has another use for that file. */
    public static Claim claim(Path target) {
        if (Files.exists(target) && !Files.isRegularFile(target)) {
            throw new InputException(target + ": is a folder or a device; name a file");
        }
        FileLedger current = OF_COMMAND.get();
        FileLedger ledger = current == null ? new FileLedger() : current;
        ledger.addOutput(target);
        return new Claim(ledger, target);
    }

    /** Stops the command if there has been a clash, on whichever thread. */
    public static void check() {
        FileLedger ledger = OF_COMMAND.get();
        if (ledger != null) {
            ledger.requireNoClash();
        }
    }

    /** The right to replace one file. */
    public static final class Claim {
        private final FileLedger ledger;
        private final Path target;

        private Claim(FileLedger ledger, Path target) {
            this.ledger = ledger;
            this.target = target;
        }

        public Path target() {
            return target;
        }

        /** Renames a finished file to the target, in one step. From then on it is kept, and may be read. */
        public void fill(Path finished) throws IOException {
            ledger.replace(target, finished);
        }

        /** Leaves the target as it is, and free for another use. */
        public void release() {
            ledger.removeOutput(target);
        }
    }

    private synchronized void addInput(Path file) {
        if (!kept.paths.contains(file)) {
            claimed.find(file).ifPresent(output -> refuse(output, file));
            kept.add(file);
        }
    }

    private synchronized void addOutput(Path target) {
        requireFree(target);
        claimed.add(target);
    }

    private synchronized void removeOutput(Path target) {
        claimed.paths.remove(target);
    }

    /** It looks again, since two new names that differ in case prove to be one file only when that exists. */
    private synchronized void replace(Path target, Path finished) throws IOException {
        removeOutput(target);
        requireFree(target);
        Files.move(finished, target, StandardCopyOption.ATOMIC_MOVE);
        kept.add(target);
    }

    private void requireFree(Path target) {
        requireNoClash();
        kept.find(target).or(() -> claimed.find(target)).ifPresent(other -> refuse(target, other));
    }

    private void refuse(Path output, Path other) {
        if (clash == null) {
            clash = output + ": the command already reads or writes it" + (output.equals(other) ? "" : ", as " + other)
                    + "; give the output another name or folder";
        }
        requireNoClash();
    }

    private synchronized void requireNoClash() {
        if (clash != null) {
            throw new InputException(clash);
        }
    }

    /** Paths, by the files that they lead to. */
    private static final class Index {
        private final Set<Path> paths = new HashSet<>();
        private final Map<Object, Path> byIdentity = new HashMap<>();

        void add(Path path) {
            paths.add(path);
            identities(path).forEach(identity -> byIdentity.put(identity, path));
        }

        /** A match is confirmed, because the number of a file that another process has replaced is given out again. */
        Optional<Path> find(Path path) {
            for (Object identity : identities(path)) {
                Path known = byIdentity.get(identity);
                if (known != null && paths.contains(known) && identities(known).contains(identity)) {
                    return Optional.of(known);
                }
            }
            return Optional.empty();
        }

        /** Where the name is and, if it leads to a file, which that is. */
        private static List<Object> identities(Path path) {
            List<Object> identities = new ArrayList<>();
            try {
                Path absolute = path.toAbsolutePath();
                Path folder = Documents.folderOf(absolute);
                identities.add(folder.toRealPath().resolve(absolute.getName(absolute.getNameCount() - 1)));
                Object key =
                        Files.readAttributes(path, BasicFileAttributes.class).fileKey();
                identities.add(key == null ? path.toRealPath() : key);
            } catch (IOException | IllegalArgumentException absent) {
                // Whoever opens the path explains what is wrong with it.
            }
            return identities;
        }
    }
}
