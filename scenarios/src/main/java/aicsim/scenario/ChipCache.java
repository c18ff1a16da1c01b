package aicsim.scenario;

import aicsim.hardware.chip.Chip;
import aicsim.hardware.chip.ChipReader;
import aicsim.input.Value;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Reads each chip file once, however many cases name it, so that all of them also see the same file. */
public final class ChipCache {
    private static final int MAX_KEPT = 4096;

    private record Name(String text, Path folder) {}

    private final Map<Name, Chip> chips = new ConcurrentHashMap<>();

    public Chip read(Value chip, Path folder) {
        if (chips.size() > MAX_KEPT) {
            chips.clear();
        }
        return chips.computeIfAbsent(
                new Name(chip.toPlain().toString(), folder), name -> ChipReader.read(chip, folder));
    }
}
