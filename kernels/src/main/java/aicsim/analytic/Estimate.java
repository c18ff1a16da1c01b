package aicsim.analytic;

import aicsim.hardware.aicore.PipeKind;
import java.util.LinkedHashMap;
import java.util.Map;

/** The closed form's terms, in microseconds. Its time is the largest of them. */
public record Estimate(double cube, double mte1, double mte2Hbm, double mte2L2, double fixpipe, Branch branch) {
    /** What fits in L2. */
    public enum Branch {
        /** A, B and C. */
        RESIDENT,
        /** Only A and B, so the output goes at HBM's rate. */
        OUTPUT_SPILLS,
        /** Not even those, so repeated reads come from HBM too. */
        INPUTS_SPILL
    }

    public double mte2() {
        return mte2Hbm + mte2L2;
    }

    public double micros() {
        return Math.max(Math.max(cube, mte1), Math.max(mte2(), fixpipe));
    }

    /** The pipe of the largest term. */
    public PipeKind bound() {
        double micros = micros();
        if (cube == micros) {
            return PipeKind.CUBE;
        }
        if (mte2() == micros) {
            return PipeKind.MTE2;
        }
        return mte1 == micros ? PipeKind.MTE1 : PipeKind.FIXPIPE;
    }

    /** The terms under the names that the vendor's documents give them. */
    public Map<String, Double> terms() {
        Map<String, Double> terms = new LinkedHashMap<>();
        terms.put("t_cube", cube);
        terms.put("t_mte1", mte1);
        terms.put("t_mte2", mte2());
        terms.put("t_mte2_hbm", mte2Hbm);
        terms.put("t_mte2_l2", mte2L2);
        terms.put("t_fixpipe", fixpipe);
        return terms;
    }

    /** The mean of this, itself a mean of {@code count - 1} estimates, and one more. The branch stays. */
    public Estimate meanWith(Estimate next, long count) {
        double share = 1.0 / (double) count;
        return new Estimate(
                cube + (next.cube - cube) * share,
                mte1 + (next.mte1 - mte1) * share,
                mte2Hbm + (next.mte2Hbm - mte2Hbm) * share,
                mte2L2 + (next.mte2L2 - mte2L2) * share,
                fixpipe + (next.fixpipe - fixpipe) * share,
                branch);
    }
}
