package aicsim.validate;

import aicsim.input.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Models' configs by name: {@code NAME/config.json}, {@code NAME_config.json} or {@code NAME.json}. */
public final class ConfigFolder {
    static final String CONFIG = "config.json";

    private static final Pattern CONFIG_FILE = Pattern.compile("(?i)(.+?)(_config)?\\.json");
    private static final Pattern ORGANISATION = Pattern.compile(".*(/|--)");

    /** Marks of a tuning or a release, which leave the shapes alone. One such as -FP8 or -V3 names another model. */
    private static final Pattern TUNING =
            Pattern.compile("-(instruct|chat|it|thinking|base|hf|\\d{4}|v0\\.\\d)(?=-|$)");

    private final Path folder;
    private final Map<Path, String> names = new LinkedHashMap<>();

    public ConfigFolder(Path folder) {
        this.folder = folder;
        if (!Files.isDirectory(folder)) {
            throw new InputException(folder + ": is not a folder; expected one of models' configs");
        }
        try (Stream<Path> entries = Files.list(folder)) {
            entries.sorted().forEach(this::add);
        } catch (IOException e) {
            throw InputException.of(folder, e);
        }
    }

    /** Those that have the best claim to the name: its own, else the untuned model's, else other tunings'. */
    List<Path> find(String model) {
        String name = plain(model);
        return Stream.<Predicate<String>>of(name::equals, untuned(name)::equals, other -> untuned(other)
                        .equals(untuned(name)))
                .map(matches -> names.entrySet().stream()
                        .filter(entry -> matches.test(entry.getValue()))
                        .map(Map.Entry::getKey)
                        .toList())
                .filter(found -> !found.isEmpty())
                .findFirst()
                .orElse(List.of());
    }

    private void add(Path entry) {
        String name = String.valueOf(entry.getFileName());
        Matcher file = CONFIG_FILE.matcher(name);
        Path inside = entry.resolve(CONFIG);
        if (Files.isRegularFile(inside)) {
            names.put(inside, plain(name));
        } else if (file.matches()) {
            names.put(entry, plain(file.group(1)));
        }
    }

    private static String plain(String name) {
        return ORGANISATION.matcher(Measurement.fold(name)).replaceFirst("");
    }

    private static String untuned(String name) {
        return TUNING.matcher(name).replaceAll("");
    }

    @Override
    public String toString() {
        return folder.toString();
    }
}
