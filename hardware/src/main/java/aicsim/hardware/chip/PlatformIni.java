package aicsim.hardware.chip;

import aicsim.input.InputException;
import aicsim.input.Names;
import aicsim.input.Place;
import aicsim.input.Value;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.configuration2.INIConfiguration;
import org.apache.commons.configuration2.ex.ConfigurationException;
import org.apache.commons.configuration2.tree.ImmutableNode;

/** The entries of a CANN platform INI. As in CANN, an empty value is no value, and the first of a repeated key wins. */
final class PlatformIni {
    private static final Pattern OWN_SECTION = Pattern.compile("(?im)^\\h*+\\[(SoCInfo|AICoreSpec)]");

    private final Path file;
    private final List<String> lines;
    private final ImmutableNode root;

    PlatformIni(Path file, String text) {
        INIConfiguration ini =
                INIConfiguration.builder().setSectionInLineCommentsAllowed(true).build();
        try {
            ini.read(new StringReader(text));
        } catch (ConfigurationException | IOException e) {
            throw new InputException(file + ": broken INI: " + e.getMessage());
        }
        this.file = file;
        this.lines = text.lines().toList();
        this.root = ini.getNodeModel().getNodeHandler().getRootNode();
    }

    static boolean is(Path file, String text) {
        return Names.lower(file.toString()).endsWith(".ini")
                || OWN_SECTION.matcher(text).find();
    }

    Optional<Value> get(String section, String key) {
        return written(section, key).stream()
                .findFirst()
                .map(text -> Value.text(new Place(file.toString(), lineOf(section, key)), key, text))
                .filter(value -> !value.isBlank());
    }

    Value require(String section, String key) {
        return get(section, key)
                .orElseThrow(() -> new InputException(
                        file + ": [" + section + "] has no " + key + "; is this a whole CANN platform INI?"));
    }

    /** The entry, as the source of a figure. */
    String cite(String section, String key) {
        boolean isContradicted = written(section, key).stream().distinct().count() > 1;
        return "this INI: [" + section + "] " + key + (isContradicted ? ", the first of several, as in CANN" : "");
    }

    private List<String> written(String section, String key) {
        return children(root, section)
                .flatMap(found -> children(found, key))
                .map(entry -> Objects.toString(entry.getValue(), ""))
                .toList();
    }

    private static Stream<ImmutableNode> children(ImmutableNode parent, String name) {
        return parent.getChildren().stream()
                .filter(child -> child.getNodeName().strip().equalsIgnoreCase(name));
    }

    /** The parser keeps no line numbers. */
    private int lineOf(String section, String key) {
        boolean inSection = false;
        for (int i = 0; i < lines.size(); i++) {
            String line = Names.lower(lines.get(i).strip());
            if (line.startsWith("[")) {
                inSection = line.contains(Names.lower(section));
            } else if (inSection && line.split("[=:]", 2)[0].strip().equalsIgnoreCase(key)) {
                return i + 1;
            }
        }
        return 0;
    }
}
