package aicsim.result;

import aicsim.hardware.aicore.PipeKind;
import aicsim.hardware.aicore.Unit;
import aicsim.hardware.chip.Limit;
import aicsim.scenario.Address;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * The chain of instructions, flags, transfers and waits that leads from the start of a run to its end.
 *
 * @param parts their times add up to the run's
 * @param work the same for the path through every execution of every kernel, whether the run's end hung on it or not
 * @param marks where the path ran, in order of time; of a long path, only a stretch
 */
public record CriticalPath(List<Part> parts, List<Part> work, List<Mark> marks) {
    /** The site is empty for time outside kernels, and in a served model. */
    public record Part(Limit cause, Optional<Address> site, double us) {}

    /**
     * Times are picoseconds.
     *
     * @param unit empty outside instructions
     * @param pipe empty also while the unit issues
     */
    public record Mark(Limit cause, Optional<Unit> unit, Optional<PipeKind> pipe, long start, long end) {
        public static Mark onNoUnit(Limit cause, long start, long end) {
            return new Mark(cause, Optional.empty(), Optional.empty(), start, end);
        }
    }

    /** The time of each cause, the longest first. */
    public Map<Limit, Double> byCause() {
        return totalUs(parts, Part::cause);
    }

    /** The time of a cause in each kernel, the longest first. */
    public Map<Address, Double> byKernel(Limit cause) {
        return totalUs(
                parts.stream()
                        .filter(part -> part.cause == cause && part.site.isPresent())
                        .toList(),
                part -> part.site.orElseThrow());
    }

    /** The times of some parts by a key of theirs, the longest first. */
    public static <K> Map<K, Double> totalUs(List<Part> parts, Function<Part, K> key) {
        Map<K, Double> sums = new LinkedHashMap<>();
        parts.forEach(part -> sums.merge(key.apply(part), part.us(), Double::sum));
        Map<K, Double> sorted = new LinkedHashMap<>();
        sums.entrySet().stream()
                .sorted(Map.Entry.<K, Double>comparingByValue().reversed())
                .forEach(sum -> sorted.put(sum.getKey(), sum.getValue()));
        return sorted;
    }
}
