package aicsim.calibrate;

import static java.util.Objects.requireNonNull;

import aicsim.hardware.memory.TensorUse;
import aicsim.kernel.matmul.Matmul;
import aicsim.validate.Measurement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Deals groups of rows out to folds in turn. */
final class Folds {
    private static final int MOST_OF_SHAPES = 5;
    private static final int MOST_OF_SOURCES = 20;

    private final Map<Integer, Integer> foldByRow = new HashMap<>();
    private final int groups;
    private final int most;

    private Folds(List<Measurement> rows, Function<Measurement, Object> groupOf, int most) {
        Map<Object, Integer> numbers = new HashMap<>();
        for (Measurement row : rows) {
            int group = numbers.computeIfAbsent(groupOf.apply(row), unseen -> numbers.size());
            foldByRow.put(row.origin().number(), group % most);
        }
        this.groups = numbers.size();
        this.most = most;
    }

    /** Rows of one shape stay together, whatever their type, tiling or chip. */
    static Folds byShape(List<Measurement> rows) {
        return new Folds(rows, Folds::shapeOf, MOST_OF_SHAPES);
    }

    static Folds bySource(List<Measurement> rows) {
        return new Folds(rows, row -> Measurement.fold(row.source()), MOST_OF_SOURCES);
    }

    int groups() {
        return groups;
    }

    /** None if leaving a group out would leave nothing. */
    int count() {
        return groups < 2 ? 0 : Math.min(most, groups);
    }

    int of(Measurement row) {
        return requireNonNull(foldByRow.get(row.origin().number()));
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
