package aicsim.kernel.matmul;

import static aicsim.kernel.matmul.MatmulOp.BATCH;
import static aicsim.kernel.matmul.MatmulOp.BROADCAST;
import static aicsim.kernel.matmul.MatmulOp.DTYPE;
import static aicsim.kernel.matmul.MatmulOp.DTYPE_B;
import static aicsim.kernel.matmul.MatmulOp.DTYPE_OUT;
import static aicsim.kernel.matmul.MatmulOp.EPILOGUE;
import static aicsim.kernel.matmul.MatmulOp.FORMAT_B;
import static aicsim.kernel.matmul.MatmulOp.K;
import static aicsim.kernel.matmul.MatmulOp.M;
import static aicsim.kernel.matmul.MatmulOp.N;
import static aicsim.kernel.matmul.MatmulOp.TRANS_A;
import static aicsim.kernel.matmul.MatmulOp.TRANS_B;

import aicsim.hardware.chip.Chip;
import aicsim.hardware.chip.DataType;
import aicsim.input.Fields;
import aicsim.kernel.Extents;
import aicsim.kernel.VectorFunction;
import aicsim.kernel.matmul.spec.MatmulShape;
import aicsim.kernel.matmul.spec.Side;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Optional;

/** Reads the keys that say what a matmul computes. */
final class ShapeReader {
    private ShapeReader() {}

    static MatmulShape read(Fields keys, Chip chip) {
        DataType type = Extents.cubeType(keys, DTYPE, chip);
        int batch = keys.read(BATCH).intValue();
        IntList groups = GroupList.read(keys);
        if (batch > 1 && !groups.isEmpty()) {
            throw keys.error(BATCH, "a matmul has a batch or a group_list, not both");
        }
        int m = groups.isEmpty() ? keys.read(M).intValue() : groups.intStream().sum();
        int n = keys.read(N).intValue();
        return new MatmulShape(
                batch,
                m,
                n,
                keys.read(K).intValue(),
                type,
                weightType(keys, type),
                keys.get(DTYPE_OUT).orElse(type.bits() < 16 ? DataType.BF16 : type),
                keys.read(TRANS_A),
                keys.read(TRANS_B),
                keys.read(FORMAT_B),
                broadcast(keys, batch),
                groups,
                keys.read(EPILOGUE).map(function -> checked(keys, function, n)));
    }

    private static Optional<Side> broadcast(Fields keys, int batch) {
        Optional<Side> shared = keys.read(BROADCAST);
        if (shared.isPresent() && batch == 1) {
            keys.setAside(BROADCAST, "without a batch of 2 or more");
            return Optional.empty();
        }
        return shared;
    }

    private static DataType weightType(Fields keys, DataType type) {
        DataType weights = keys.get(DTYPE_B).orElse(type);
        if (weights != type && weights.bits() >= type.bits()) {
            throw keys.error(DTYPE_B, "must be dtype, " + type + ", or a narrower type, not " + weights);
        }
        if (type.isMicroscaled() && !weights.isMicroscaled()) {
            throw keys.error(DTYPE_B, weights + " has no MX scales, which Cube needs with " + type);
        }
        return weights;
    }

    private static VectorFunction checked(Fields keys, VectorFunction function, int n) {
        if (function.rowReductions() > 0) {
            throw keys.error(
                    EPILOGUE, function + " needs whole rows, which a tile lacks; run it next, as 'op: vector'");
        }
        if (function.joinsHalves() && n % 2 != 0) {
            throw keys.error(EPILOGUE, function + " takes columns in pairs, so n must be even, not " + n);
        }
        return function;
    }
}
