package aicsim.serve.engine;

import aicsim.serve.EngineLimits;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntLinkedOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;

/** The blocks of the KV cache. A freed block keeps its contents until it is handed out again, least recently freed first. */
final class BlockPool {
    private static final int NONE = -1;

    private final EngineLimits limits;
    private final int[] holders;
    private final long[] hashes;
    private final Long2IntOpenHashMap byHash = new Long2IntOpenHashMap();
    private final IntLinkedOpenHashSet freed = new IntLinkedOpenHashSet();

    /** Blocks from this one on have never been used. */
    private int fresh;

    BlockPool(EngineLimits limits) {
        this.limits = limits;
        this.holders = new int[limits.blocks()];
        this.hashes = new long[limits.blocks()];
        byHash.defaultReturnValue(NONE);
    }

    int free() {
        return holders.length - fresh + freed.size();
    }

    /** The cached blocks that the ticket's known tokens begin with. Its last token is always computed, to give logits. */
    IntList hits(Ticket ticket) {
        IntList hits = new IntArrayList();
        while ((hits.size() + 1) * limits.blockTokens() < ticket.known()) {
            int block = byHash.get(ticket.hashOfFirst((hits.size() + 1) * limits.blockTokens()));
            if (block == NONE) {
                break;
            }
            hits.add(block);
        }
        return hits;
    }

    /** Whether all the ticket's known tokens would fit. Hits that others hold take no room. */
    boolean hasRoomFor(Ticket ticket, IntList hits) {
        return limits.blocksFor(ticket.known())
                        - hits.intStream().filter(block -> holders[block] > 0).count()
                <= free();
    }

    void adopt(Ticket ticket, IntList hits) {
        for (int block : hits.toIntArray()) {
            holders[block]++;
            freed.remove(block);
        }
        ticket.blocks.addAll(hits);
        ticket.published = hits.size();
        ticket.computed = hits.size() * limits.blockTokens();
    }

    /** Gives the ticket blocks for so many more tokens; false, and none, if there are too few. */
    boolean grow(Ticket ticket, int tokens) {
        int all = ticket.computed + tokens;
        int missing = limits.blocksFor(all) - ticket.blocks.size();
        if (missing > free()) {
            return false;
        }
        for (int i = 0; i < missing; i++) {
            ticket.blocks.add(take());
        }
        while (limits.cachesPrefixes() && (ticket.published + 1) * limits.blockTokens() <= all) {
            int block = ticket.blocks.getInt(ticket.published++);
            hashes[block] = ticket.hashOfFirst(ticket.published * limits.blockTokens());
            byHash.putIfAbsent(hashes[block], block);
        }
        return true;
    }

    /** Tails go first, since they are the less likely to be shared. Blocks that were never computed are forgotten. */
    void release(Ticket ticket) {
        for (int i = ticket.blocks.size() - 1; i >= 0; i--) {
            int block = ticket.blocks.getInt(i);
            if (--holders[block] == 0) {
                freed.add(block);
                if ((i + 1) * limits.blockTokens() > ticket.computed) {
                    byHash.remove(hashes[block], block);
                }
            }
        }
        ticket.blocks.clear();
    }

    private int take() {
        int block = fresh < holders.length ? fresh++ : freed.removeFirstInt();
        byHash.remove(hashes[block], block);
        holders[block] = 1;
        return block;
    }
}
