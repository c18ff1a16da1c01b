package aicsim.kernel.attention;

import aicsim.core.pipe.Code;
import aicsim.core.pipe.Program;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;

/**
 * The order in which each unit of an AI Core works: the first stage of block t, then the second stage of block t minus
 * the lookahead, rolling on from task to task. All three keep to it, and every wait is for something earlier in it,
 * which is why they cannot deadlock.
 */
final class StageOrder implements Program {
    /** A unit's share of a block. */
    interface Stages {
        /** From queries and keys to probabilities. */
        void score(Code out, KeyBlock block);

        /** From probabilities and values to the output, if the unit has a part in that. */
        default void accumulate(Code out, KeyBlock block) {}
    }

    private final Iterator<KeyBlock> blocks;
    private final int lookahead;
    private final Stages stages;
    private final Deque<KeyBlock> scored = new ArrayDeque<>();

    StageOrder(Iterator<KeyBlock> blocks, int lookahead, Stages stages) {
        this.blocks = blocks;
        this.lookahead = lookahead;
        this.stages = stages;
    }

    @Override
    public boolean emit(Code out) {
        if (blocks.hasNext() && scored.size() <= lookahead) {
            KeyBlock block = blocks.next();
            scored.add(block);
            stages.score(out, block);
        } else if (!scored.isEmpty()) {
            stages.accumulate(out, scored.remove());
        }
        return blocks.hasNext() || !scored.isEmpty();
    }
}
