package aicsim.llm;

import aicsim.hardware.chip.Chip;
import aicsim.hardware.chip.Figure;

/** How tokens reach their experts. */
enum Routing {
    /** Every rank has all the tokens, runs its own experts on them, and the results are summed. */
    ALL_GATHER,
    /** Each rank routes its own part of the tokens, with one kernel that sends them and one that brings them back. */
    DISPATCH,
    /** The same with a permutation and an all-to-all each way. */
    ALL_TO_ALL;

    /** The largest step that vllm-ascend captures as a graph, and sizes its dispatch buffers for. */
    private static final int SMALL_STEP_TOKENS = 512;

    private static final int LEAST_RANKS_IN_MESH = 16;
    private static final int MOST_EXPERTS_IN_MESH = 24;

    /** As vllm-ascend chooses. A chip whose links are switched is treated as its A3, and one in a mesh as its A2. */
    static Routing choose(Chip chip, Deployment deployment, int localExperts) {
        if (!deployment.hasWholeExperts()) {
            return ALL_GATHER;
        }
        boolean isSmall = deployment.tokens() <= SMALL_STEP_TOKENS;
        if (chip.get(Figure.BW_LINK_PAIR) >= chip.get(Figure.BW_LINK)) {
            return isSmall ? DISPATCH : ALL_TO_ALL;
        }
        boolean isWide = deployment.expertRanks() >= LEAST_RANKS_IN_MESH && localExperts <= MOST_EXPERTS_IN_MESH;
        return isSmall && isWide ? DISPATCH : ALL_GATHER;
    }
}
