package aicsim.kernel.attention;

import aicsim.hardware.aicore.Engine;
import aicsim.hardware.chip.Chip;
import aicsim.hardware.memory.Region;

/** What the three units of one AI Core share during a launch. */
record CoreContext(Chip chip, AttentionTiling tiling, AttentionTensor.Views views, BlockHandovers handovers) {
    AttentionShape shape() {
        return tiling.shape();
    }

    ScalarWork scalarWork(Engine core) {
        return new ScalarWork(core, chip, tiling);
    }

    Region queries(AttentionTensor tensor, QueryTile tile, int column, int columns) {
        return views.region(tensor, tile.plane(), tile.row(), tile.rows(), column, columns);
    }

    Region cached(KeyBlock block, int column, int columns) {
        return views.region(AttentionTensor.CACHE, block.tile().plane(), block.key(), block.keys(), column, columns);
    }

    /** Some columns of a block's slot in a workspace. */
    Region inSlot(AttentionTensor workspace, KeyBlock block, int column, int columns) {
        return views.region(workspace, block.slot(), 0, block.tile().rows(), column, columns);
    }
}
