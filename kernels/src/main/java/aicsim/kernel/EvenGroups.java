package aicsim.kernel;

import java.util.List;
import java.util.stream.IntStream;

/** A {@code group_list} for when the true one is not known. */
public final class EvenGroups {
    private EvenGroups() {}

    /** The rows shared as evenly as can be among the first {@code busy} of the experts. */
    public static List<Integer> of(long rows, int busy, int experts) {
        return IntStream.range(0, experts)
                .mapToObj(expert ->
                        expert < busy ? (int) Math.min(Integer.MAX_VALUE, (rows + busy - 1 - expert) / busy) : 0)
                .toList();
    }
}
