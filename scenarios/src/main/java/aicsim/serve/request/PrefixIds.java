package aicsim.serve.request;

import it.unimi.dsi.fastutil.longs.LongArrayList;

/** A request's ids as short text, such as {@code 0,14..27}. Traces number new blocks in order, so most are in runs. */
final class PrefixIds {
    static final long[] NONE = {};

    private static final String TO = "..";

    private PrefixIds() {}

    static String spell(long[] ids) {
        StringBuilder text = new StringBuilder();
        int first = 0;
        while (first < ids.length) {
            int last = first;
            while (last + 1 < ids.length && ids[last] != Long.MAX_VALUE && ids[last + 1] == ids[last] + 1) {
                last++;
            }
            text.append(first == 0 ? "" : ",").append(ids[first]);
            if (last > first) {
                text.append(TO).append(ids[last]);
            }
            first = last + 1;
        }
        return text.toString();
    }

    /** Throws {@link NumberFormatException} for other text, or for more ids than {@code most}. */
    static long[] parse(String text, int most) {
        if (text.isEmpty()) {
            return NONE;
        }
        LongArrayList ids = new LongArrayList();
        for (String run : text.split(",", -1)) {
            int to = run.indexOf(TO);
            long first = Long.parseLong(to < 0 ? run : run.substring(0, to));
            long last = to < 0 ? first : Long.parseLong(run.substring(to + TO.length()));
            if (last < first || last - first < 0 || last - first >= most - ids.size()) {
                throw new NumberFormatException(run);
            }
            for (long step = 0; step <= last - first; step++) {
                ids.add(first + step);
            }
        }
        return ids.toLongArray();
    }
}
