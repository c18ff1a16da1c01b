package aicsim.profile;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** One way to read three operands as C = A x B. An export has no column for the transposes; the shapes tell them. */
record Product(boolean transA, boolean transB, TaskOperand.Extent m, TaskOperand.Extent n, TaskOperand.Extent k) {
    /** All the readings that the shapes allow, the likeliest first. */
    static List<Product> readings(TaskOperand.Matrices a, TaskOperand.Matrices b, TaskOperand.Matrices c) {
        // A linear layer keeps its one matrix of weights as [n, k].
        boolean isLinearLayer = b.count() == 1 && c.count() == 1;
        List<Product> readings = new ArrayList<>();
        for (boolean transA : List.of(false, true)) {
            boolean likelierTransB = isLinearLayer && !transA;
            for (boolean transB : List.of(likelierTransB, !likelierTransB)) {
                TaskOperand.Matrices left = a.transposedIf(transA);
                TaskOperand.Matrices right = b.transposedIf(transB);
                Product product = new Product(
                        transA,
                        transB,
                        left.rows().intersect(c.rows()),
                        right.columns().intersect(c.columns()),
                        left.columns().intersect(right.rows()));
                if (product.sides().allMatch(TaskOperand.Extent::isPossible)) {
                    readings.add(product);
                }
            }
        }
        return readings;
    }

    /** Whether NZ's padding hides the true length of a side. */
    boolean isPadded() {
        return sides().anyMatch(side -> side.least() < side.most());
    }

    private Stream<TaskOperand.Extent> sides() {
        return Stream.of(m, n, k);
    }
}
