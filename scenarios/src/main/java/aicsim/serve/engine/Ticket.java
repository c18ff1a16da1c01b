package aicsim.serve.engine;

import aicsim.serve.request.Request;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.ints.IntArrayList;

/** A request inside the engine. Its known tokens are its prompt and its output so far, and steps narrow the gap to them. */
final class Ticket {
    final Request request;
    final Account account;
    final IntArrayList blocks = new IntArrayList();

    /** The tokens whose keys and values are in its blocks. */
    int computed;

    int produced;
    int preemptions;

    /** It has had a token since it was last admitted. */
    boolean isDecoding;

    /** Of its prompt, what the cache had at its first admission. */
    int cachedTokens;

    /** How many of its blocks others can find. */
    int published;

    /** For each id of its prefix, a hash of all ids up to there. */
    private final long[] prefixes;

    Ticket(Request request, long arrivedAt) {
        this.account = new Account(arrivedAt);
        this.request = request;
        this.prefixes = request.prefixIds().toLongArray();
        for (int i = 0; i < prefixes.length; i++) {
            prefixes[i] = mix(i == 0 ? 1 : prefixes[i - 1], prefixes[i]);
        }
    }

    int known() {
        return request.inputTokens() + produced;
    }

    int gap() {
        return known() - computed;
    }

    boolean isDone() {
        return produced == request.outputTokens();
    }

    /** Equal for tickets whose first so many tokens are equal. Past its prefix ids, a ticket is like no other. */
    long hashOfFirst(int tokens) {
        int id = prefixes.length == 0 ? 0 : (tokens - 1) / request.tokensPerPrefixId();
        boolean isShared = tokens <= request.inputTokens() && id < prefixes.length;
        return mix(isShared ? prefixes[id] : mix(2, request.number()), tokens);
    }

    private static long mix(long hash, long next) {
        return HashCommon.murmurHash3(HashCommon.murmurHash3(hash) + next);
    }
}
