package aicsim.kernel.matmul.library;

import aicsim.hardware.chip.Family;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Loads the {@link Library} that a family's data file names, when it is first needed. */
final class Libraries {
    private static final Map<String, Library> LOADED = new ConcurrentHashMap<>();

    private Libraries() {}

    static Library of(Family family) {
        return LOADED.computeIfAbsent(family.libraryClass(), Libraries::load);
    }

    private static Library load(String className) {
        try {
            return Class.forName(className)
                    .asSubclass(Library.class)
                    .getConstructor()
                    .newInstance();
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("cannot load the library " + className, e);
        }
    }
}
