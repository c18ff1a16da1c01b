package aicsim.tune;

import aicsim.kernel.Kernel;
import java.util.List;
import java.util.Map;

/**
 * One way to write the kernel, simulated.
 *
 * @param set the {@code --set} arguments that give it
 * @param timeUs the kernel's own
 * @param latencyUs what is minimised: the mean over the requests of its stream
 * @param bound what limits the kernel, as a result names that
 * @param neighboursUs the mean latency of each other stream, by name
 */
public record Trial(
        Kernel kernel,
        List<String> set,
        double timeUs,
        double latencyUs,
        String bound,
        Map<String, Double> neighboursUs) {
    Trial withSet(List<String> other) {
        return new Trial(kernel, other, timeUs, latencyUs, bound, neighboursUs);
    }
}
