package aicsim.serve.engine;

import aicsim.core.Picos;
import aicsim.core.stats.Latencies;
import aicsim.result.ServedRequest;
import aicsim.result.TimeUse;
import aicsim.serve.request.Request;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.Optional;

/** Where one request's time has gone. What no step accounts for is queueing. */
final class Account {
    private final long arrivedAt;
    private final long[] spent = new long[TimeUse.ALL.size()];
    private long accountedTo;
    private long lastTokenAt;
    private LongList untilFirstToken = LongList.of();

    Account(long arrivedAt) {
        this.arrivedAt = arrivedAt;
        this.accountedTo = arrivedAt;
    }

    void add(long start, long end, long[] inStep) {
        spent[TimeUse.QUEUE.ordinal()] += start - accountedTo;
        for (int use = 0; use < spent.length; use++) {
            spent[use] += inStep[use];
        }
        accountedTo = end;
    }

    /** The last step gave a token. */
    void token(Latencies gaps) {
        if (untilFirstToken.isEmpty()) {
            untilFirstToken = LongList.of(spent.clone());
        } else {
            gaps.record(accountedTo - lastTokenAt);
        }
        lastTokenAt = accountedTo;
    }

    ServedRequest close(Ticket ticket, Optional<String> rejection) {
        Request request = ticket.request;
        return new ServedRequest(
                request.number(),
                Picos.toMicros((double) arrivedAt),
                request.inputTokens(),
                request.outputTokens(),
                ticket.cachedTokens,
                ticket.preemptions,
                untilFirstToken,
                rejection.isEmpty() ? LongList.of(spent) : LongList.of(),
                rejection);
    }
}
