package aicsim.replay;

/** For how long a simulated step has had each feature of its company. */
final class Exposure extends Company.Member {
    private final double[] picos;
    private final double[] features;
    private long since;

    Exposure(Company company, Solo solo, Pace pace) {
        super(solo, pace);
        this.picos = new double[company.features()];
        this.features = new double[company.features()];
    }

    @Override
    void meet(double[] next, long now) {
        for (int i = 0; i < features.length; i++) {
            picos[i] += features[i] * (double) (now - since);
            features[i] = next[i];
        }
        since = now;
    }

    /** By feature, for a step that ends now. */
    double[] close(long now) {
        meet(features, now);
        picos[Company.ALWAYS] = Math.max(1, picos[Company.ALWAYS]);
        return picos;
    }
}
