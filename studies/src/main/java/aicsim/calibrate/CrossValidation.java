package aicsim.calibrate;

import aicsim.study.Parallel;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.math3.util.MathArrays;

/** Fits again without each fold in turn. It trusts the slopes at a point, and so simulates nothing. */
record CrossValidation(Folds folds, FitSpace space, Parallel parallel) {
    /** A constant that only the fold's rows show must be free to go all the way back to its start. */
    private static final double ANY_DISTANCE = 1;

    /** For each fold, the best position for the other rows. */
    List<double[]> refits(FitPoint point, BitSet free) {
        return parallel.map(
                IntStream.range(0, folds.count()).boxed().toList(),
                fold -> LevenbergMarquardt.best(
                        point.keeping(row -> folds.of(row) != fold), space.start(), free, ANY_DISTANCE));
    }

    /** The misfit of all rows, each under the fit that left it out. There must be folds. */
    double loss(FitPoint point, BitSet free) {
        List<double[]> refits = refits(point, free);
        double loss = 0;
        for (Residual residual : point.residuals()) {
            double[] position = refits.get(folds.of(residual.row()));
            double logRatio = residual.after(MathArrays.ebeSubtract(position, point.position()));
            double misfit = residual.misfit(residual.withOverhead(logRatio, position));
            loss += misfit * misfit;
        }
        return loss;
    }
}
