package aicsim.validate;

import aicsim.scenario.Scenario;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The outcome of judging models on many cases. */
public sealed interface Validation permits Accuracy, Agreement {
    /** One for each case that ran. */
    List<?> points();

    /** The predictor that is being judged, and that a threshold applies to. */
    Predictor subject();

    /** Empty unless some of the cases were measured and have a range. */
    default Optional<Accuracy.InRange> inRange() {
        return Optional.empty();
    }

    /** Over all cases for which the predictor has a time; empty if there are none. */
    Optional<Errors> errors(Predictor predictor);

    List<BadRow> badRows();

    /** The cases of the subject's largest errors, the worst first. */
    List<Scenario> worstScenarios(int count);

    /** Why this run fails as a check; none if it passes. */
    default List<String> failures(List<Threshold> thresholds) {
        List<String> failures = new ArrayList<>();
        if (!badRows().isEmpty()) {
            failures.add(badRows().size() + " of " + (badRows().size() + points().size()) + " cases could not run");
        }
        errors(subject())
                .ifPresent(errors ->
                        thresholds.forEach(threshold -> threshold.breach(errors).ifPresent(failures::add)));
        return failures;
    }
}
