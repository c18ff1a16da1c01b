package aicsim.serve.request;

import it.unimi.dsi.fastutil.longs.LongList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;

/** A trace's usable rows, in order of arrival. */
record RecordedRequests(List<Entry> entries, boolean hasTimes) implements RequestSource {

    /** Ten years. */
    static final double MAX_NANOS = 3.2e17;

    /** Its ids are as {@link PrefixIds} spells them. */
    record Entry(long nanos, int inputTokens, int outputTokens, String ids, int tokensPerId) {}

    /** Requests of one instant keep their order. */
    static RecordedRequests sorted(List<Entry> entries, boolean hasTimes) {
        return new RecordedRequests(
                entries.stream().sorted(Comparator.comparingLong(Entry::nanos)).toList(), hasTimes);
    }

    @Override
    public int count() {
        return entries.size();
    }

    @Override
    public long spanNanos() {
        return nanos(count() - 1);
    }

    @Override
    public long nanos(int number) {
        return entries.get(number).nanos - entries.get(0).nanos;
    }

    @Override
    public Request request(int number, double arrivalSeconds, Random lengths) {
        Entry entry = entries.get(number);
        LongList ids = LongList.of(PrefixIds.parse(entry.ids, entry.inputTokens));
        return new Request(number, arrivalSeconds, entry.inputTokens, entry.outputTokens, ids, entry.tokensPerId);
    }

    @Override
    public boolean isRandom() {
        return false;
    }

    @Override
    public String summary() {
        return String.format(Locale.ROOT, "%,d recorded request%s", count(), count() == 1 ? "" : "s");
    }

    @Override
    public Map<String, Object> toPlain() {
        return Map.of(RequestKeys.ROWS.name(), InlineRows.spell(this));
    }
}
