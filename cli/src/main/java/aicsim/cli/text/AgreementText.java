package aicsim.cli.text;

import aicsim.input.Names;
import aicsim.result.Decimals;
import aicsim.validate.Agreement;
import aicsim.validate.CaseOutcome;
import aicsim.validate.Errors;
import aicsim.validate.Invariant;
import aicsim.validate.Predictor;
import aicsim.validate.Validation;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The closed form, or the user's model, against the simulator, for a terminal. */
public final class AgreementText {
    private static final int BROKEN_SHOWN = 10;

    /** Of the simulated time. A smaller cause is not worth a mention. */
    private static final double LEAST_SHARE = 0.001;

    private AgreementText() {}

    /** Explains up to {@code worst} cases. */
    public static String of(Agreement agreement, int worst) {
        String timings = agreement.points().stream()
                .map(point -> Names.of(point.timing()))
                .distinct()
                .collect(Collectors.joining(" and "));
        return (agreement.subject() == Predictor.ANALYTIC ? "Closed form" : "predicted_us") + " against simulation: "
                + Text.count(agreement.points().size(), "case") + " in " + timings + " timing\n"
                + Text.paragraph(ErrorTable.LEGEND)
                + "\n" + groups(agreement) + causes(agreement) + invariants(agreement.broken())
                + worst(agreement.worst(worst), agreement.subject());
    }

    private static TextTable groups(Agreement all) {
        Map<String, Validation> groups = new LinkedHashMap<>();
        all.byBranch().forEach((name, cases) -> groups.put("branch " + name, cases));
        all.byTerm().forEach((name, cases) -> groups.put("largest term " + name, cases));
        all.bySize().forEach((name, cases) -> groups.put("closed form " + name.replace('_', ' '), cases));
        all.byBound().forEach((name, cases) -> groups.put("simulated bound " + name, cases));
        return ErrorTable.of(all, groups);
    }

    private static String causes(Agreement agreement) {
        Map<String, Errors> rows = new LinkedHashMap<>();
        agreement.causes().forEach((cause, shares) -> rows.put(cause.title(), shares));
        rows.values().removeIf(shares -> shares.max() < LEAST_SHARE);
        return rows.isEmpty()
                ? ""
                : "\nWhat the simulation adds to the closed form, as a share of the simulated time\n"
                        + ErrorTable.of("cause", rows);
    }

    private static String invariants(List<CaseOutcome> broken) {
        if (broken.isEmpty()) {
            return "\nBroken invariants: none (" + String.join(", ", Names.ofAll(Invariant.values())) + ")\n";
        }
        return "\nBroken invariants: in " + Text.count(broken.size(), "case") + "\n"
                + broken.stream()
                        .limit(BROKEN_SHOWN)
                        .map(point -> Text.paragraph(
                                name(point) + ": " + point.violations().get(0)))
                        .collect(Collectors.joining());
    }

    private static String worst(List<CaseOutcome> points, Predictor subject) {
        StringBuilder text = new StringBuilder(points.isEmpty() ? "" : "\nLargest errors\n");
        for (int i = 0; i < points.size(); i++) {
            CaseOutcome point = points.get(i);
            text.append(Text.paragraph((i + 1) + ". " + name(point) + ": " + ErrorTable.title(subject) + " "
                    + Decimals.micros(point.micros(subject).orElseThrow()) + " us, simulated "
                    + Decimals.micros(point.timeUs()) + " us ("
                    + ErrorTable.signed(point.error(subject).orElseThrow())
                    + "), bound " + point.bound() + "." + why(point)));
        }
        return text.toString();
    }

    private static String name(CaseOutcome point) {
        return point.origin().label() + ", " + point.kernel() + " on " + point.chip();
    }

    private static String why(CaseOutcome point) {
        String causes = point.causesUs().entrySet().stream()
                .filter(cause -> Math.abs(cause.getValue()) >= Math.max(0.005, LEAST_SHARE * point.timeUs()))
                .sorted(Map.Entry.comparingByValue(Comparator.comparingDouble(micros -> -Math.abs(micros))))
                .map(cause -> cause.getKey().title() + (cause.getValue() > 0 ? " +" : " ")
                        + Decimals.micros(cause.getValue()) + " us")
                .collect(Collectors.joining(", "));
        return point.analytic()
                .filter(formula -> !causes.isEmpty())
                .map(formula -> " From the closed form's " + Decimals.micros(formula.micros()) + " us ("
                        + point.term().orElseThrow() + ", " + Names.of(formula.branch()) + "): " + causes + ".")
                .orElse("");
    }
}
