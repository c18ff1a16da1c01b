package aicsim.kernel.matmul;

import aicsim.input.Fields;
import aicsim.input.Value;
import aicsim.kernel.Kernel;
import it.unimi.dsi.fastutil.ints.IntImmutableList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.List;

/** Reads {@code group_list}: the rows of each expert, as counts or as running totals. */
final class GroupList {
    static final int MAX_EXPERTS = 65_536;

    private enum Type {
        COUNTS,
        TOTALS
    }

    private GroupList() {}

    static boolean isTotals(Fields keys) {
        return keys.choice("group_list_type", Type.class).orElse(Type.COUNTS) == Type.TOTALS;
    }

    /** The counts; none if the matmul is not grouped. */
    static IntList read(Fields keys) {
        boolean totals = isTotals(keys);
        if (!keys.has("group_list")) {
            return IntList.of();
        }
        List<Value> entries = keys.require("group_list").asList();
        if (entries.size() > MAX_EXPERTS) {
            throw keys.error("group_list", "has " + entries.size() + " experts, past the limit of " + MAX_EXPERTS);
        }
        int[] counts = new int[entries.size()];
        long sum = 0;
        for (int expert = 0; expert < counts.length; expert++) {
            int entry = entries.get(expert).asInt(0, Kernel.MAX_SIZE);
            if (totals && entry < sum) {
                throw entries.get(expert).error("running totals cannot decrease, but " + entry + " follows " + sum);
            }
            counts[expert] = totals ? entry - (int) sum : entry;
            sum += counts[expert];
        }
        checkSum(keys, sum, !totals && counts.length > 0 ? counts[counts.length - 1] : -1);
        return new IntImmutableList(counts);
    }

    private static void checkSum(Fields keys, long sum, int lastCount) {
        if (sum < 1 || sum > Kernel.MAX_SIZE) {
            throw keys.error("group_list", "must have from 1 to " + Kernel.MAX_SIZE + " rows in all, not " + sum);
        }
        int m = keys.integer("m", 1, Kernel.MAX_SIZE).orElse((int) sum);
        if (m != sum) {
            throw keys.error(
                    "group_list",
                    "has " + sum + " rows in all, but m is " + m
                            + (m == lastCount ? "; for running totals, add 'group_list_type: totals'" : ""));
        }
    }
}
