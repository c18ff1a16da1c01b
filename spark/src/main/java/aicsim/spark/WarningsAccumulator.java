package aicsim.spark;

import aicsim.input.Warnings;
import org.apache.spark.util.AccumulatorV2;

/** Joins the warnings of all tasks on the driver. Adding the same ones twice changes nothing. */
final class WarningsAccumulator extends AccumulatorV2<Warnings, Warnings> {
    private static final long serialVersionUID = 1;

    private Warnings all = Warnings.NONE;
    private boolean zero = true;

    @Override
    public boolean isZero() {
        return zero;
    }

    @Override
    public AccumulatorV2<Warnings, Warnings> copy() {
        WarningsAccumulator copy = new WarningsAccumulator();
        copy.all = all;
        copy.zero = zero;
        return copy;
    }

    @Override
    public void reset() {
        all = Warnings.NONE;
        zero = true;
    }

    @Override
    public void add(Warnings warnings) {
        all = all.and(warnings);
        zero = false;
    }

    @Override
    public void merge(AccumulatorV2<Warnings, Warnings> other) {
        add(other.value());
    }

    @Override
    public Warnings value() {
        return all;
    }
}
