package aicsim.calibrate;

import static java.util.Objects.requireNonNull;

import aicsim.hardware.memory.TensorUse;
import aicsim.kernel.matmul.Matmul;
import aicsim.validate.Measurement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Deals the shapes out to folds in turn. Rows of one shape stay together, whatever their type, tiling or chip. */
final class Folds {
    private static final int MOST_FOLDS = 5;

    private final Map<List<Long>, Integer> shapeNumbers = new HashMap<>();

    Folds(List<Measurement> rows) {
        rows.forEach(row -> shapeNumbers.putIfAbsent(shapeOf(row), shapeNumbers.size()));
    }

    int shapes() {
        return shapeNumbers.size();
    }

    /** None if leaving a shape out would leave nothing. */
    int count() {
        return shapes() < 2 ? 0 : Math.min(MOST_FOLDS, shapes());
    }

    int of(Measurement row) {
        return requireNonNull(shapeNumbers.get(shapeOf(row))) % MOST_FOLDS;
    }

    /** M, N and K; for any other op, the number of elements in each operand. */
    private static List<Long> shapeOf(Measurement row) {
        if (row.kernel() instanceof Matmul matmul) {
            return List.of((long) matmul.shape().m(), (long) matmul.shape().n(), (long)
                    matmul.shape().k());
        }
        return row.kernel().operands().stream()
                .map(TensorUse::layout)
                .map(layout -> layout.planes() * layout.rows() * layout.columns())
                .distinct()
                .toList();
    }
}
