package aicsim.hardware.chip;

import static aicsim.hardware.chip.ChipKeys.BASE;
import static aicsim.hardware.chip.ChipKeys.L2_SHARING;
import static aicsim.hardware.chip.ChipKeys.NAME;
import static aicsim.hardware.chip.ChipKeys.RANGES;
import static aicsim.hardware.chip.ChipKeys.SOURCES;

import aicsim.input.Documents;
import aicsim.input.Fields;
import aicsim.input.Formats;
import aicsim.input.Names;
import aicsim.input.Value;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;

/** Reads a chip wherever one can be named: a preset, a chip file, a platform INI, or a {@code base} with changes. */
public final class ChipReader {
    private static final int MAX_BASES = 8;

    private ChipReader() {}

    /** Reads a name, a path or a mapping. Relative paths start from {@code folder}. */
    public static Chip read(Value chip, Path folder) {
        return read(chip, folder, changes -> {});
    }

    /** The same, and shows {@code seen} each mapping of changes on the way. */
    public static Chip read(Value chip, Path folder, Consumer<Fields> seen) {
        return read(chip, folder, seen, 0);
    }

    /** The base with the given keys changed; their {@code sources} may be given too. */
    public static Chip overlay(Chip base, Fields changes) {
        Optional<Fields> sources = changes.get(SOURCES).map(stated -> stated.allowOnly(ChipKeys.CHANGES));
        changes.without(SOURCES, RANGES).allowOnly(ChipKeys.CHANGES);
        Chip.Builder chip = base.toBuilder();
        changes.get(NAME).ifPresent(chip::name);
        changes.get(L2_SHARING)
                .ifPresent(sharing ->
                        chip.l2Sharing(sharing, source(base, L2_SHARING.name(), sharing == base.l2Sharing(), sources)));
        for (Parameter parameter : Parameter.all()) {
            changes.get(parameter.key()).ifPresent(given -> {
                double value = parameter.read(given);
                chip.set(parameter, value, source(base, parameter.key(), value == base.get(parameter), sources));
            });
        }
        changes.get(RANGES).ifPresent(chip::ranges);
        return chip.build();
    }

    private static String source(Chip base, String key, boolean unchanged, Optional<Fields> sources) {
        return sources.flatMap(stated -> stated.text(key)).orElse(unchanged ? base.source(key) : "set by the user");
    }

    private static Chip read(Value chip, Path folder, Consumer<Fields> seen, int bases) {
        if (bases > MAX_BASES) {
            throw chip.error("more than " + MAX_BASES + " chips are based on each other; is one its own base?");
        }
        if (chip.isMapping()) {
            Fields fields = chip.asFields();
            Formats.checkVersion(fields);
            Fields changes = fields.allowOnly(ChipKeys.FILE).without(Formats.VERSION_KEY, BASE);
            seen.accept(changes);
            return overlay(read(fields.read(BASE), folder, seen, bases + 1), changes);
        }
        return Presets.find(chip.asText()).orElseGet(() -> readFile(chip, folder, seen, bases));
    }

    private static Chip readFile(Value name, Path folder, Consumer<Fields> seen, int bases) {
        Path file = Documents.resolve(folder, name);
        if (!Files.exists(file)) {
            throw name.error("no preset or file " + Names.quote(name.asText()) + "; " + Presets.hint(name.asText()));
        }
        String text = Documents.text(file);
        if (PlatformIni.is(file, text)) {
            return new PlatformChip(new PlatformIni(file, text)).read();
        }
        return read(Documents.read(file).asFields().toValue(), Documents.folderOf(file), seen, bases);
    }
}
