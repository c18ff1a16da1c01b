package aicsim.result;

import aicsim.hardware.chip.Limit;
import aicsim.input.Names;
import java.util.Map;
import java.util.Optional;

/**
 * What bounds a kernel, as {@link BottleneckRules} find it.
 *
 * @param limit empty if the pipes overlap too little for any one limit to explain the time
 * @param load the busiest of the pipes that hold the kernel up
 * @param othersUs other limits, with the time that each takes beside that one or, if {@code isSerial}, after it
 * @param isSerial the kernel does one thing at a time, so its limits' times add up to its own
 */
public record Bottleneck(
        Optional<Limit> limit, double us, PipeLoad load, Map<Limit, Double> othersUs, boolean isSerial) {
    /** Its name in results. An engine's own rate goes by the name of its pipe. */
    public String bound() {
        return limit.map(found -> switch (found) {
                    case HBM, L2_READ, L2_WRITE, HBM_LIMIT, LINK, LAUNCH -> Names.of(found);
                    case LATENCY, LINK_LATENCY, RECONFIGURE -> Names.of(Limit.LATENCY);
                    default -> Names.of(load.pipe());
                })
                .orElse("overlap");
    }
}
