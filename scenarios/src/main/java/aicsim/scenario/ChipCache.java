package aicsim.scenario;

import aicsim.hardware.chip.Chip;
import aicsim.hardware.chip.ChipKeys;
import aicsim.hardware.chip.ChipReader;
import aicsim.input.Fields;
import aicsim.input.Value;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Reads each chip file once, however many cases name it, so that all of them also see the same file. */
public final class ChipCache {
    private static final int MAX_KEPT = 4096;

    private record Name(String text, Path folder) {}

    private record Entry(Chip chip, List<Fields> changesInFiles) {}

    private final Map<Name, Entry> chips = new ConcurrentHashMap<>();

    public Chip read(Value chip, Path folder) {
        return entry(chip, folder).chip();
    }

    /** The mappings that change the chip's preset, each at the place where it was written. */
    List<Fields> changes(Value chip, Path folder) {
        List<Fields> changes = new ArrayList<>(entry(chip, folder).changesInFiles());
        for (Value inline = chip; inline.isMapping(); inline = inline.asFields().read(ChipKeys.BASE)) {
            changes.add(inline.asFields());
        }
        return changes;
    }

    private Entry entry(Value chip, Path folder) {
        if (chips.size() > MAX_KEPT) {
            chips.clear();
        }
        return chips.computeIfAbsent(new Name(chip.toPlain().toString(), folder), name -> {
            List<Fields> changes = new ArrayList<>();
            Chip read = ChipReader.read(chip, folder, changes::add);
            // The cases that share this entry have each written their own mapping somewhere else.
            changes.removeIf(
                    mapping -> mapping.place().source().equals(chip.place().source()));
            return new Entry(read, List.copyOf(changes));
        });
    }
}
