package aicsim.validate;

import aicsim.analytic.Estimate;
import aicsim.hardware.chip.Timing;
import aicsim.input.Names;
import aicsim.result.KernelResult;
import aicsim.scenario.KernelSpec;
import aicsim.scenario.Scenario;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What came of one case.
 *
 * @param kernel the work in a few words
 * @param timeUs simulated, like {@code bound}
 * @param causesUs they add up to the simulated time less the closed form's; empty if there is no closed form
 */
public record CaseOutcome(
        ValidationCase validationCase,
        String chip,
        Timing timing,
        String kernel,
        double timeUs,
        String bound,
        Optional<Estimate> analytic,
        Optional<Double> predictedUs,
        Map<Cause, Double> causesUs,
        List<Violation> violations) {

    static CaseOutcome of(ValidationCase validationCase) {
        Scenario scenario = validationCase.scenario().get();
        Optional<Double> predictedUs = validationCase.predictedUs().get();
        KernelSpec spec = scenario.streams().get(0).kernels().get(0);
        if (scenario.streams().size() > 1 || scenario.streams().get(0).kernels().size() > 1) {
            throw validationCase
                    .origin()
                    .place()
                    .error("a scenario of several kernels needs a column " + Tables.MEASURED);
        }
        if (spec.isDrawn()) {
            throw validationCase.origin().place().error("the kernel's sizes are drawn at random; give fixed ones");
        }
        ObservedRun run = ObservedRun.of(scenario);
        KernelResult result = run.result();
        if (result.analytic().isEmpty() && predictedUs.isEmpty()) {
            throw validationCase
                    .origin()
                    .place()
                    .error("op " + spec.op() + " has no closed form; add a column " + Tables.PREDICTED + " or "
                            + Tables.MEASURED);
        }
        return new CaseOutcome(
                validationCase,
                scenario.chip().name(),
                scenario.timing(),
                result.description().summary(),
                result.timeUs(),
                result.bottleneck().bound(),
                result.analytic(),
                predictedUs,
                result.analytic().isEmpty() ? Map.of() : Gap.causesUs(ideal(scenario, run), result.timeUs()),
                Audit.of(run));
    }

    private static ObservedRun ideal(Scenario scenario, ObservedRun run) {
        return scenario.timing() == Timing.IDEAL ? run : ObservedRun.of(scenario.withTiming(Timing.IDEAL));
    }

    public CaseOrigin origin() {
        return validationCase.origin();
    }

    /** The name of the closed form's largest term. */
    public Optional<String> term() {
        return analytic.map(closedForm -> "t_" + Names.of(closedForm.bound()));
    }

    /** The predictor's time, if it is one that is compared with the simulation here. */
    public Optional<Double> micros(Predictor predictor) {
        return switch (predictor) {
            case ANALYTIC -> analytic.map(Estimate::micros);
            case PREDICTED -> predictedUs;
            case SIMULATION, ROOFLINE -> Optional.empty();
        };
    }

    /** Signed, and relative to the simulated time. */
    public Optional<Double> error(Predictor predictor) {
        return micros(predictor).map(micros -> Errors.relative(micros, timeUs));
    }
}
