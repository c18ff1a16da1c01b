package aicsim.kernel.matmul;

import static aicsim.kernel.matmul.MatmulOp.GROUP_LIST;
import static aicsim.kernel.matmul.MatmulOp.GROUP_LIST_TYPE;
import static aicsim.kernel.matmul.MatmulOp.M;

import aicsim.input.Fields;
import aicsim.input.Type;
import aicsim.kernel.Kernel;
import it.unimi.dsi.fastutil.ints.IntImmutableList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.List;
import java.util.Map;

/** Reads {@code group_list}: the rows of each expert, as counts or as running totals. */
final class GroupList {
    static final int MAX_EXPERTS = 65_536;

    /** A mapping is drawn, and so has become a list by the time that it is read. */
    static final Type<List<Integer>> TYPE = Type.whole(0, Kernel.MAX_SIZE)
            .list()
            .describedAs("a list, or `{experts: E, skew: S}`")
            .withSchema(Map.of("anyOf", List.of(Type.json("array", "string", "integer"), ExpertLoads.TABLE)));

    enum Kind {
        COUNTS,
        TOTALS
    }

    private GroupList() {}

    static boolean isTotals(Fields keys) {
        return keys.read(GROUP_LIST_TYPE) == Kind.TOTALS;
    }

    /** The counts; none if the matmul is not grouped. */
    static IntList read(Fields keys) {
        boolean totals = isTotals(keys);
        if (!keys.has(GROUP_LIST)) {
            keys.setAside(GROUP_LIST_TYPE, "without a group_list");
            return IntList.of();
        }
        List<Integer> entries = keys.read(GROUP_LIST);
        if (entries.size() > MAX_EXPERTS) {
            throw keys.error(GROUP_LIST, "has " + entries.size() + " experts, past the limit of " + MAX_EXPERTS);
        }
        int[] counts = new int[entries.size()];
        long sum = 0;
        for (int expert = 0; expert < counts.length; expert++) {
            int entry = entries.get(expert);
            if (totals && entry < sum) {
                throw keys.error(GROUP_LIST, "running totals cannot decrease, but " + entry + " follows " + sum);
            }
            counts[expert] = totals ? entry - (int) sum : entry;
            sum += counts[expert];
        }
        checkSum(keys, sum, !totals && counts.length > 0 ? counts[counts.length - 1] : -1);
        return new IntImmutableList(counts);
    }

    private static void checkSum(Fields keys, long sum, int lastCount) {
        if (sum < 1 || sum > Kernel.MAX_SIZE) {
            throw keys.error(GROUP_LIST, "must have from 1 to " + Kernel.MAX_SIZE + " rows in all, not " + sum);
        }
        long m = keys.get(M).orElse(sum);
        if (m != sum) {
            throw keys.error(
                    GROUP_LIST,
                    "has " + sum + " rows in all, but m is " + m
                            + (m == lastCount ? "; for running totals, add 'group_list_type: totals'" : ""));
        }
    }
}
