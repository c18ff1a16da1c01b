package aicsim.validate;

import aicsim.analytic.Estimate;
import aicsim.input.Names;
import aicsim.scenario.Scenario;
import aicsim.study.Parallel;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** The closed form, and the user's own model, against the simulator. The points are in the order of the cases. */
public record Agreement(List<CaseOutcome> points, List<BadRow> badRows) implements Validation {
    private static final List<String> SIZES = List.of("under_10_us", "10_to_100_us", "from_100_us");

    /** Simulates every case, and tells {@code done} of each. */
    public static Agreement of(List<ValidationCase> cases, Parallel parallel, Runnable done) {
        Attempts<CaseOutcome> all =
                Attempts.of(cases.iterator(), ValidationCase::origin, CaseOutcome::of, parallel, done);
        return new Agreement(all.results(), all.badRows());
    }

    @Override
    public Predictor subject() {
        return points.stream().anyMatch(point -> point.predictedUs().isPresent())
                ? Predictor.PREDICTED
                : Predictor.ANALYTIC;
    }

    @Override
    public Optional<Errors> errors(Predictor predictor) {
        return Errors.of(points, point -> point.error(predictor));
    }

    @Override
    public List<Scenario> worstScenarios(int count) {
        return worst(count).stream()
                .map(point -> point.validationCase().scenario().get())
                .toList();
    }

    @Override
    public List<String> failures(List<Threshold> thresholds) {
        List<String> failures = new ArrayList<>(Validation.super.failures(thresholds));
        if (!broken().isEmpty()) {
            failures.add(broken().size() + " of " + points.size()
                    + " cases break an invariant, which is a fault of the simulator; please report it");
        }
        return failures;
    }

    /** Every branch of the closed form, even one that no case takes. */
    public Map<String, Agreement> byBranch() {
        return by(Names.ofAll(Estimate.Branch.values()), point -> point.analytic()
                .map(closedForm -> Names.of(closedForm.branch())));
    }

    /** By the closed form's largest term. */
    public Map<String, Agreement> byTerm() {
        return by(List.of(), CaseOutcome::term);
    }

    /** By the closed form's time which, like its branch and terms, is known without simulating. */
    public Map<String, Agreement> bySize() {
        return by(SIZES, point -> point.micros(Predictor.ANALYTIC)
                .map(micros -> SIZES.get((micros < 10 ? 0 : 1) + (micros < 100 ? 0 : 1))));
    }

    /** By what bounds the simulation. */
    public Map<String, Agreement> byBound() {
        return by(List.of(), point -> Optional.of(point.bound()));
    }

    /** Each cause's microseconds as a share of the simulated time, over the cases that have a closed form. */
    public Map<Cause, Errors> causes() {
        Map<Cause, Errors> causes = new EnumMap<>(Cause.class);
        for (Cause cause : Cause.values()) {
            Errors.of(points, point -> Optional.ofNullable(point.causesUs().get(cause))
                            .map(micros -> micros / point.timeUs()))
                    .ifPresent(shares -> causes.put(cause, shares));
        }
        return causes;
    }

    /** The points that break an invariant. */
    public List<CaseOutcome> broken() {
        return points.stream().filter(point -> !point.violations().isEmpty()).toList();
    }

    /** Up to {@code count} points, the subject's largest error first. */
    public List<CaseOutcome> worst(int count) {
        Predictor subject = subject();
        return points.stream()
                .filter(point -> point.error(subject).isPresent())
                .sorted(Comparator.comparingDouble(
                        point -> -Math.abs(point.error(subject).orElseThrow())))
                .limit(count)
                .toList();
    }

    /** The groups that are always shown come first, and then the others by name. */
    private Map<String, Agreement> by(List<String> always, Function<CaseOutcome, Optional<String>> name) {
        Stream<String> found =
                points.stream().map(name).flatMap(Optional::stream).distinct().sorted();
        Map<String, Agreement> groups = new LinkedHashMap<>();
        Stream.concat(always.stream(), found)
                .forEach(group -> groups.putIfAbsent(group, new Agreement(new ArrayList<>(), List.of())));
        points.forEach(point -> name.apply(point).map(groups::get).ifPresent(group -> group.points.add(point)));
        return groups;
    }
}
