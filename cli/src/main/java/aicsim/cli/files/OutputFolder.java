package aicsim.cli.files;

import aicsim.input.FileLedger;
import aicsim.input.InputException;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A folder of outputs. It is made, and names in it are reserved, before any work is done. */
final class OutputFolder {
    private final Path folder;
    private final Map<String, FileLedger.Claim> claims = new HashMap<>();

    OutputFolder(Path folder) {
        if (Files.exists(folder) && !Files.isDirectory(folder)) {
            throw new InputException(folder + ": is a file; name a folder");
        }
        try {
            Files.createDirectories(folder);
        } catch (IOException e) {
            throw InputException.of(folder, e);
        }
        this.folder = folder;
    }

    void reserve(String name) {
        claim(name);
    }

    /** Reserves the files that are there under such names. */
    void reserveExisting(Pattern names) {
        try (Stream<Path> files = Files.list(folder)) {
            files.map(file -> String.valueOf(file.getFileName()))
                    .filter(names.asMatchPredicate())
                    .sorted()
                    .forEach(this::reserve);
        } catch (IOException e) {
            throw InputException.of(folder, e);
        }
    }

    void write(String name, OutputFile.Content content) {
        try (OutputFile file = new OutputFile(claim(name))) {
            file.finish(content);
        }
    }

    private FileLedger.Claim claim(String name) {
        return claims.computeIfAbsent(name, unclaimed -> FileLedger.claim(resolve(name)));
    }

    /** Where the locale cannot spell a name, as POSIX cannot, it is written in UTF-8: a URI gives a path its bytes. */
    private Path resolve(String name) {
        try {
            return folder.resolve(name);
        } catch (InvalidPathException e) {
            URI bytes = URI.create("file:///" + URLEncoder.encode(name, StandardCharsets.UTF_8));
            return folder.resolve(Path.of(bytes).getName(0));
        }
    }
}
