package aicsim.kernel;

import aicsim.result.KernelResult;
import java.util.stream.Collectors;

/** What a user would copy from a result into a kernel's keys. */
public final class Pasted {
    private Pasted() {}

    public static String tiling(KernelResult kernel) {
        return kernel.description().tiling().entrySet().stream()
                .map(key -> ", " + key.getKey() + ": " + key.getValue())
                .collect(Collectors.joining());
    }
}
