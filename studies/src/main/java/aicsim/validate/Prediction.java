package aicsim.validate;

import static java.util.Objects.requireNonNull;

import aicsim.analytic.Estimate;
import aicsim.hardware.aicore.PipeKind;
import aicsim.profile.ProfiledPipes;
import aicsim.replay.Replay;
import aicsim.result.KernelResult;
import aicsim.result.Result;
import aicsim.result.TimeRange;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A measurement beside what the models make of it.
 *
 * @param timeUs simulated, like {@code bound} and {@code pipeUs}
 * @param pipeUs the busy times of the pipes that were measured, as a profiler counts them
 */
public record Prediction(
        Measurement measurement,
        double timeUs,
        Optional<TimeRange> range,
        String bound,
        Map<PipeKind, Double> pipeUs,
        double rooflineUs,
        Optional<Double> analyticUs) {

    public static Prediction of(Measurement measurement) {
        return of(measurement, Replay.run(measurement.scenario()));
    }

    /** From a run of the measurement's scenario, or of a variant such as one with other constants. */
    public static Prediction of(Measurement measurement, Result run) {
        List<KernelResult> kernels = run.kernels();
        KernelResult kernel = kernels.get(measurement.kernels().indexOf(measurement.subject()));
        boolean isAlone = kernels.size() == 1 && kernel.timeUs() == run.timeUs();
        Map<PipeKind, Double> profiledUs =
                ProfiledPipes.of(kernel, run.scenario().chip()).over(measurement.blockDim());
        Map<PipeKind, Double> pipeUs = new EnumMap<>(PipeKind.class);
        for (PipeKind pipe : measurement.pipeUs().keySet()) {
            pipeUs.put(pipe, profiledUs.getOrDefault(pipe, 0.0));
        }
        return new Prediction(
                measurement,
                run.timeUs(),
                run.range(),
                kernel.bottleneck().bound(),
                pipeUs,
                Roofline.micros(run.scenario()),
                kernel.analytic().filter(formula -> isAlone).map(Estimate::micros));
    }

    public Prediction withTime(double otherUs, Optional<TimeRange> otherRange) {
        return new Prediction(measurement, otherUs, otherRange, bound, pipeUs, rooflineUs, analyticUs);
    }

    public Optional<Double> micros(Predictor predictor) {
        return switch (predictor) {
            case SIMULATION -> Optional.of(timeUs);
            case ROOFLINE -> Optional.of(rooflineUs);
            case ANALYTIC -> analyticUs;
            case PREDICTED -> measurement.predictedUs();
        };
    }

    /** The simulation's signed relative error. */
    public double error() {
        return Errors.relative(timeUs, measurement.timeUs());
    }

    public Optional<Double> error(Predictor predictor) {
        return micros(predictor).map(micros -> Errors.relative(micros, measurement.timeUs()));
    }

    /** Empty unless the pipe was measured. */
    public Optional<Double> error(PipeKind pipe) {
        return Optional.ofNullable(measurement.pipeUs().get(pipe))
                .map(measured -> Errors.relative(requireNonNull(pipeUs.get(pipe)), measured));
    }
}
