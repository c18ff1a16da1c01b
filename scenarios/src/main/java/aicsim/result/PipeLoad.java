package aicsim.result;

import aicsim.hardware.aicore.PipeKind;
import aicsim.hardware.chip.Limit;
import java.util.Map;

/**
 * A pipe on the core where it is busy longest.
 *
 * @param partsUs what that time goes to
 * @param awaited for how long other pipes wait for this one, as a share of its busy time
 */
public record PipeLoad(PipeKind pipe, double busyUs, Map<Limit, Double> partsUs, double awaited) {
    /** The cause of the largest part. */
    Limit limit() {
        return partsUs.entrySet().stream()
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .orElse(pipe.limit());
    }

    double us(Limit limit) {
        return partsUs.getOrDefault(limit, 0.0);
    }
}
