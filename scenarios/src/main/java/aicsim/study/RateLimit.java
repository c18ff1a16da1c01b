package aicsim.study;

import aicsim.core.Picos;
import aicsim.replay.Probes;
import aicsim.result.ServeResult;
import aicsim.scenario.Scenario;
import aicsim.serve.Metric;
import aicsim.serve.Policy;
import aicsim.serve.ServeSpec;
import aicsim.serve.engine.Serving;
import java.util.Optional;
import java.util.function.DoubleFunction;

/**
 * The highest rate at which a share of the requests meets the SLO.
 *
 * @param perSecond 0 if no rate does, and infinite if even all requests at once do
 * @param best the run at that rate or, if no rate does, at the lowest that was tried
 * @param beyond the run at the lowest rate that failed, which shows what gives way; empty if none did
 */
public record RateLimit(Policy policy, double perSecond, ServeResult best, Optional<ServeResult> beyond) {
    /** The rate that failed is at most so many times the one that is given. */
    private static final double PRECISION = 1.02;

    /** The search gives up at so many requests in the time that one takes: they then no longer meet. */
    private static final double LEAST_OVERLAP = 0.02;

    /** And before they would be spread over more than half the time that a run may last. */
    private static final double LONGEST_SECONDS = 0.5 * (double) Picos.HORIZON / (double) Picos.PER_SECOND;

    /** And where they all arrive within this share of the run. */
    private static final double ALL_AT_ONCE = 0.001;

    private record Trial(double perSecond, ServeResult result, boolean passes) {}

    /** Doubles or halves the scenario's rate until the answer lies between two, and then bisects. */
    public static RateLimit find(Scenario scenario, double share) {
        return find(scenario, share, () -> {});
    }

    /** The same, telling of each rate that has been tried. */
    public static RateLimit find(Scenario scenario, double share, Runnable tried) {
        ServeSpec spec = scenario.serve().orElseThrow();
        Serving serving = new Serving(scenario, streams -> Contention.study(streams, Probes.NONE));
        int count = spec.requests().count();
        DoubleFunction<Trial> at = rate -> {
            ServeResult result = serving.atRate(rate);
            tried.run();
            return new Trial(rate, result, (double) result.good() >= share * count - 1e-9);
        };
        Trial low = at.apply(spec.requests().perSecond().orElse(1));
        Trial high = low;
        while (!low.passes) {
            double overlap = low.perSecond * low.result.latency(Metric.E2E).meanMicros() / 1e6;
            if (overlap < LEAST_OVERLAP || count / (low.perSecond / 2) > LONGEST_SECONDS) {
                return new RateLimit(spec.policy(), 0, low.result, Optional.of(low.result));
            }
            high = low;
            low = at.apply(low.perSecond / 2);
        }
        while (high.passes) {
            if (count / high.perSecond * 1e6 < ALL_AT_ONCE * high.result.durationUs()) {
                return new RateLimit(spec.policy(), Double.POSITIVE_INFINITY, high.result, Optional.empty());
            }
            low = high;
            high = at.apply(2 * high.perSecond);
        }
        while (high.perSecond > PRECISION * low.perSecond) {
            Trial middle = at.apply(Math.sqrt(low.perSecond * high.perSecond));
            low = middle.passes ? middle : low;
            high = middle.passes ? high : middle;
        }
        return new RateLimit(spec.policy(), low.perSecond, low.result, Optional.of(high.result));
    }
}
