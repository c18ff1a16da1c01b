package aicsim.kernel.attention;

import static aicsim.kernel.attention.AttentionTensor.CACHE;
import static aicsim.kernel.attention.AttentionTensor.CACHE_GRADIENT;
import static aicsim.kernel.attention.AttentionTensor.CACHE_SUMS;
import static aicsim.kernel.attention.AttentionTensor.CONVERTED;
import static aicsim.kernel.attention.AttentionTensor.OUTPUT;
import static aicsim.kernel.attention.AttentionTensor.OUTPUT_GRADIENT;
import static aicsim.kernel.attention.AttentionTensor.PARTS;
import static aicsim.kernel.attention.AttentionTensor.PROBABILITIES;
import static aicsim.kernel.attention.AttentionTensor.PRODUCTS;
import static aicsim.kernel.attention.AttentionTensor.QUERIES;
import static aicsim.kernel.attention.AttentionTensor.QUERY_SUMS;
import static aicsim.kernel.attention.AttentionTensor.SCORES;

import aicsim.hardware.aicore.Launch;
import aicsim.hardware.chip.DataType;
import aicsim.hardware.memory.Layout;
import aicsim.hardware.memory.TensorUse;
import aicsim.hardware.memory.TensorView;
import aicsim.input.Names;
import aicsim.kernel.Operands;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Declares the tensors that a tiling needs. */
final class AttentionTensors {
    /** L2 follows the library's cache in steps of at most so many tokens, as a sequence or a window can end anywhere. */
    private static final int MOST_TOKENS_PER_CELL = 128;

    private final AttentionTiling tiling;
    private final AttentionShape shape;
    private final Map<AttentionTensor, TensorUse> uses = new EnumMap<>(AttentionTensor.class);

    AttentionTensors(AttentionTiling tiling, Tasks tasks, int cores, Operands operands) {
        this.tiling = tiling;
        this.shape = tiling.shape();
        int blockQ = tiling.blockQ();
        int blockKv = tiling.blockKv();
        uses.put(QUERIES, operands.input("a", byQuery(shape.headDim(), shape.type()), blockQ, shape.headDim()));
        int cacheStep = tiling.isLibrary() ? Math.min(blockKv, MOST_TOKENS_PER_CELL) : blockKv;
        uses.put(CACHE, operands.input("b", byKey(shape.cacheType()), cacheStep, shape.headDim()));
        int outWidth = shape.backward() ? shape.headDim() : shape.valueDim();
        uses.put(OUTPUT, operands.output("c", byQuery(outWidth, shape.outType()), blockQ, outWidth));
        long slots = (long) cores * tiling.blocksInFlight();
        if (!tiling.onChip()) {
            long columns = (long) shape.scoreMatrices() * blockKv;
            add(SCORES, workspace(slots, blockQ, columns, DataType.FP32), blockQ, blockKv);
            add(PROBABILITIES, workspace(slots, blockQ, columns, shape.type()), blockQ, blockKv);
        }
        if (shape.backward()) {
            addGradients(operands);
            return;
        }
        if (!tiling.onChip()) {
            add(PRODUCTS, workspace(slots, blockQ, outWidth, DataType.FP32), blockQ, outWidth);
        }
        if (tiling.splits() > 1) {
            long columns = (long) tiling.splits() * outWidth;
            add(PARTS, workspace(tasks.tiles(), blockQ, columns, DataType.FP32), blockQ, outWidth);
        }
        if (shape.convertsCache()) {
            long planes = (long) cores * tiling.convertedSlots();
            add(CONVERTED, workspace(planes, blockKv, shape.cacheWidth(), shape.type()), blockKv, shape.cacheWidth());
        }
    }

    List<TensorUse> all() {
        return List.copyOf(uses.values());
    }

    AttentionTensor.Views bind(Launch launch) {
        Map<AttentionTensor, TensorView> bound = new EnumMap<>(AttentionTensor.class);
        uses.forEach((tensor, use) -> bound.put(tensor, launch.view(use)));
        return new AttentionTensor.Views(bound);
    }

    private void addGradients(Operands operands) {
        int rows = tiling.blockQ();
        Layout given = byQuery(2 * shape.valueDim(), shape.type());
        uses.put(OUTPUT_GRADIENT, operands.input(Names.of(OUTPUT_GRADIENT), given, rows, shape.valueDim()));
        add(CACHE_GRADIENT, byKey(shape.outType()), rows, shape.cacheWidth());
        add(QUERY_SUMS, workspace(shape.planes(), shape.rows(), shape.headDim(), DataType.FP32), rows, shape.headDim());
        add(
                CACHE_SUMS,
                workspace(shape.planes(), shape.keys(), shape.cacheWidth(), DataType.FP32),
                rows,
                shape.headDim());
    }

    /** The library takes operands as a model has them, row by row. A tuned kernel has them in Cube's blocks. */
    private Layout byQuery(int columns, DataType type) {
        return new Layout(shape.planes(), shape.rows(), columns, type.bits(), !tiling.isLibrary());
    }

    private Layout byKey(DataType type) {
        return new Layout(shape.planes(), shape.keys(), shape.cacheWidth(), type.bits(), !tiling.isLibrary());
    }

    private static Layout workspace(long planes, long rows, long columns, DataType type) {
        return new Layout(planes, rows, columns, type.bits(), true);
    }

    private void add(AttentionTensor tensor, Layout layout, int tileRows, int tileColumns) {
        uses.put(
                tensor,
                new TensorUse(
                        Names.of(tensor), Optional.empty(), layout, tileRows, tileColumns, TensorUse.Caching.COLD));
    }
}
