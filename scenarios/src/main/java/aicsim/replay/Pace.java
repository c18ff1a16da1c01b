package aicsim.replay;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import org.apache.commons.math3.linear.ArrayRealVector;
import org.apache.commons.math3.linear.CholeskyDecomposition;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;

/**
 * How fast one kernel of a stream gets on in any {@link Company}, as learned from its simulated executions.
 *
 * <p>The rate of progress is linear in the company's features, and an execution ends when it has done its solo's work.
 * So each one gives an equation: the rates, times how long it was exposed to each feature, add up to 1. They are solved by
 * ridge regression. What the equations leave over is kept, and dealt out to projected executions, so that these spread as
 * the simulated ones did.
 */
final class Pace {
    /** How many executions' worth of evidence says that a feature makes no difference. */
    private static final double RIDGE = 0.02;

    /** The share of its weight that evidence keeps when it is doubted. */
    static final double DOUBT = 0.25;

    private static final int SPREAD_KEPT = 128;

    /** A fit that is asked about a company unlike any that it saw must not stop the kernel. */
    private static final double SLOWEST = 0.5;

    /** @param exposure the time with each feature, over the solo's work */
    @SuppressWarnings("ArrayRecordComponent")
    private record Sample(double[] exposure) {
        boolean beganAlone() {
            return exposure[Company.BEGAN_ALONE] > 0;
        }
    }

    /** An execution whose traffic and pipes stand for those of projected ones. */
    record Example(Solo solo, StepOutcome outcome) {}

    /** The shares of their work that executions did by the fit's account, to be dealt in turn. Their mean is 1. */
    private static final class Deck {
        private final double[] shares;
        private int dealt;

        Deck(double[] found) {
            double mean = Arrays.stream(found).average().orElse(0);
            shares = found.length == 0
                    ? new double[] {1}
                    : Arrays.stream(found).map(share -> 1 + share - mean).toArray();
        }

        double deal() {
            dealt = (dealt + 1) % shares.length;
            return shares[dealt];
        }
    }

    private final int kernel;
    private final double[][] products;
    private final double[] sums;
    private final Deque<Sample> samples = new ArrayDeque<>();
    private final List<Example> examples = new ArrayList<>();
    private final int examplesKept;
    private double[] rates;
    private Deck alone = new Deck(new double[0]);
    private Deck accompanied = alone;
    private double slowestRate = 1;
    private double firstWork;
    private double count;
    private double totalWork;
    private double totalPicos;
    private int turn;

    /** @param kernel its number among those of all streams */
    Pace(int kernel, int features, int examplesKept) {
        this.kernel = kernel;
        this.products = new double[features][features];
        this.sums = new double[features];
        this.rates = new double[features];
        this.examplesKept = examplesKept;
        rates[Company.ALWAYS] = 1;
    }

    int kernel() {
        return kernel;
    }

    /** An execution's work against that of the kernel's first, on a scale from -1 to 1. */
    double sizeOf(Solo solo) {
        firstWork = firstWork == 0 ? solo.work() : firstWork;
        return (solo.work() - firstWork) / (solo.work() + firstWork);
    }

    /** Of work per picosecond. */
    double rate(double[] features) {
        return Math.max(SLOWEST * slowestRate, dot(rates, features));
    }

    /** The time after its launch that an execution takes in its usual company. */
    double usualPicos(Solo solo) {
        return solo.work() * (count == 0 ? 1 : totalPicos / totalWork);
    }

    /** The work that the next projected execution has to do. */
    double dealWork(Solo solo, boolean beganAlone) {
        return solo.work() * (beganAlone ? alone : accompanied).deal();
    }

    /** How much longer a simulated execution took than the last fit says. */
    double surprisePicos(Solo solo, double[] exposurePicos) {
        return (dot(rates, exposurePicos) / solo.work() - 1) * usualPicos(solo);
    }

    /**
     * An execution counts by its work, so that the sum of times comes out right, and less the longer it took: its time is
     * on both sides of its equation, and noise would otherwise pass for slowness.
     */
    void learn(Solo solo, double[] exposurePicos, StepOutcome outcome) {
        double[] exposure =
                Arrays.stream(exposurePicos).map(picos -> picos / solo.work()).toArray();
        double slowdown = exposure[Company.ALWAYS];
        double weight = solo.work() / slowdown;
        for (int row = 0; row < sums.length; row++) {
            sums[row] += weight * exposure[row];
            for (int column = 0; column < sums.length; column++) {
                products[row][column] += weight * (exposure[row] * exposure[column]);
            }
        }
        count++;
        totalWork += solo.work();
        totalPicos += exposurePicos[Company.ALWAYS];
        slowestRate = Math.min(slowestRate, 1 / slowdown);
        samples.addLast(new Sample(exposure));
        if (samples.size() > SPREAD_KEPT) {
            samples.removeFirst();
        }
        examples.add(new Example(solo, outcome));
        if (examples.size() > examplesKept) {
            examples.remove(0);
        }
    }

    void fit() {
        RealMatrix system = MatrixUtils.createRealMatrix(products);
        for (int feature = Company.ALWAYS + 1; feature < sums.length; feature++) {
            system.addToEntry(feature, feature, RIDGE * totalWork / count);
        }
        rates = new CholeskyDecomposition(system)
                .getSolver()
                .solve(new ArrayRealVector(sums))
                .toArray();
        alone = deck(true);
        accompanied = deck(false);
    }

    /** Lets what comes next outweigh what has been learned. */
    void doubt() {
        for (double[] row : products) {
            Arrays.setAll(row, column -> DOUBT * row[column]);
        }
        Arrays.setAll(sums, row -> DOUBT * sums[row]);
        count *= DOUBT;
        totalWork *= DOUBT;
        totalPicos *= DOUBT;
        while (samples.size() > Math.ceil(count)) {
            samples.removeFirst();
        }
    }

    Example latestExample() {
        return examples.get(examples.size() - 1);
    }

    /** The example that is nearest in work and in time. Of several that are equally near, each has its turn. */
    Example exampleFor(Solo solo, long picos) {
        turn = (turn + 1) % examples.size();
        Example nearest = examples.get(turn);
        double least = Double.POSITIVE_INFINITY;
        for (int i = 0; i < examples.size(); i++) {
            Example example = examples.get((turn + i) % examples.size());
            double distance =
                    Math.abs(example.solo.work() - solo.work()) + (double) Math.abs(example.outcome.picos() - picos);
            if (distance < least) {
                least = distance;
                nearest = example;
            }
        }
        return nearest;
    }

    private Deck deck(boolean beganAlone) {
        return new Deck(samples.stream()
                .filter(sample -> sample.beganAlone() == beganAlone)
                .mapToDouble(sample -> dot(rates, sample.exposure))
                .toArray());
    }

    private static double dot(double[] left, double[] right) {
        double sum = 0;
        for (int i = 0; i < left.length; i++) {
            sum += left[i] * right[i];
        }
        return sum;
    }
}
