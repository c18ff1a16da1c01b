package aicsim.cli;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.File;
import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Finds what the program offers to other programs, as a line for each command, flag, field, column and signature. */
final class InterfaceSurvey {
    /** The paths of objects whose keys come from the input or the simulated times. These are listed as {@code *}. */
    private static final Pattern KEYED_BY_DATA =
            Pattern.compile(".*\\.wait_us|.*\\.latenc(ies_us|y_causes)|\\.by_\\w+|\\.constants");

    private final Set<String> lines = new HashSet<>();

    private InterfaceSurvey() {}

    /** Runs the lines of {@code commands.txt} in {@code folder}, which write into {@code out}. */
    static Set<String> take(Path folder, Path out) throws IOException, ReflectiveOperationException {
        InterfaceSurvey survey = new InterfaceSurvey();
        survey.addCommand(commandTree());
        for (String command : uncommented(folder.resolve("commands.txt"))) {
            survey.run(command, folder.resolve("in"), out);
        }
        try (Stream<Path> files = Files.walk(out)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                survey.addFile(out.relativize(file).toString().replace(File.separatorChar, '/'), file);
            }
        }
        new ClassFileImporter()
                .withImportOption(new ImportOption.DoNotIncludeTests()).importPackages("aicsim.api").stream()
                        .map(JavaClass::reflect)
                        .filter(type -> isVisible(type.getModifiers()))
                        .forEach(survey::addType);
        return survey.lines;
    }

    private static CommandSpec commandTree() throws ReflectiveOperationException {
        Field commands = Main.class.getDeclaredField("COMMANDS");
        commands.setAccessible(true);
        CommandLine root = new CommandLine(Main.class);
        ((List<?>) commands.get(null)).forEach(root::addSubcommand);
        return root.getCommandSpec();
    }

    private void addCommand(CommandSpec command) {
        String prefix = "command " + command.qualifiedName();
        lines.add(prefix);
        for (OptionSpec option : command.options()) {
            Stream.of(option.names()).forEach(name -> lines.add(prefix + " " + name + usage(option)));
        }
        command.positionalParameters()
                .forEach(argument -> lines.add(prefix + " argument " + argument.index() + usage(argument)));
        command.subcommands().values().forEach(sub -> addCommand(sub.getCommandSpec()));
    }

    private static String usage(ArgSpec arg) {
        return ": arity " + arg.arity() + (arg.required() ? ", required" : "")
                + (arg.isMultiValue() ? ", repeats" : "");
    }

    private void run(String command, Path in, Path out) throws IOException {
        List<String> words = Stream.of(command.split(" ", -1))
                .map(word -> word.startsWith("IN/") ? in + word.substring("IN".length()) : word)
                .map(word -> word.startsWith("OUT/") ? out + word.substring("OUT".length()) : word)
                .toList();
        int redirect = words.indexOf(">");
        Cli result = Cli.run((redirect < 0 ? words : words.subList(0, redirect)).toArray());
        if (redirect >= 0) {
            Files.writeString(Path.of(words.get(redirect + 1)), result.out());
        }
        lines.add("exit " + result.status() + ": " + command);
    }

    private void addFile(String name, Path file) throws IOException {
        String prefix = "output " + name;
        lines.add(prefix);
        if (name.endsWith(".csv")) {
            uncommented(file).stream()
                    .limit(1)
                    .flatMap(header -> Stream.of(header.split(",", -1)))
                    .forEach(column -> lines.add(prefix + " " + column));
        } else if (name.endsWith(".json")) {
            try (JsonParser json = new JsonFactory().createParser(file.toFile())) {
                if (json.nextToken() != null) {
                    addValue(prefix, "", json);
                }
            }
        }
    }

    /** Adds the value at which the parser stands and all within it, with paths as jq writes them. */
    private void addValue(String prefix, String path, JsonParser json) throws IOException {
        JsonToken token = json.currentToken();
        lines.add(prefix + " " + (path.isEmpty() ? "." : path) + ": " + typeOf(token));
        while (token == JsonToken.START_ARRAY && json.nextToken() != JsonToken.END_ARRAY) {
            addValue(prefix, path + "[]", json);
        }
        while (token == JsonToken.START_OBJECT && json.nextToken() != JsonToken.END_OBJECT) {
            String key = KEYED_BY_DATA.matcher(path).matches() ? "*" : json.currentName();
            json.nextToken();
            addValue(prefix, path + "." + key, json);
        }
    }

    private static String typeOf(JsonToken token) {
        return switch (token) {
            case START_OBJECT -> "object";
            case START_ARRAY -> "array";
            case VALUE_STRING -> "string";
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> "number";
            case VALUE_TRUE, VALUE_FALSE -> "boolean";
            default -> "null";
        };
    }

    private void addType(Class<?> type) {
        lines.add("api " + type.toGenericString());
        Stream.concat(Stream.ofNullable(type.getGenericSuperclass()), Stream.of(type.getGenericInterfaces()))
                .filter(parent -> !parent.equals(Object.class))
                .forEach(parent -> lines.add("api " + type.getName() + " is a " + parent.getTypeName()));
        Stream.concat(Stream.of(type.getDeclaredConstructors()), Stream.of(type.getDeclaredMethods()))
                .filter(member -> isVisible(member.getModifiers()) && !member.isSynthetic())
                .forEach(member -> lines.add("api " + member.toGenericString()));
        Stream.of(type.getDeclaredFields())
                .filter(field -> isVisible(field.getModifiers()))
                .forEach(field -> lines.add("api " + field.toGenericString()));
    }

    private static boolean isVisible(int modifiers) {
        return Modifier.isPublic(modifiers) || Modifier.isProtected(modifiers);
    }

    private static List<String> uncommented(Path file) throws IOException {
        return Files.readAllLines(file).stream()
                .filter(line -> !line.isBlank() && !line.startsWith("#"))
                .toList();
    }
}
