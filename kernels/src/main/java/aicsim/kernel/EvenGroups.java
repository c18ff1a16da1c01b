package aicsim.kernel;

import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A {@code group_list} for when the true one is not known. */
public final class EvenGroups {
    private EvenGroups() {}

    /** The rows shared as evenly as can be among the first {@code busy} of the experts. */
    public static String spell(long rows, int busy, int experts) {
        return IntStream.range(0, experts)
                .mapToObj(expert -> Long.toString(expert < busy ? (rows + busy - 1 - expert) / busy : 0))
                .collect(Collectors.joining(" "));
    }
}
