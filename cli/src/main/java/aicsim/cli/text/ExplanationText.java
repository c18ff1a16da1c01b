package aicsim.cli.text;

import static aicsim.result.Decimals.micros;
import static aicsim.result.Decimals.percent;

import aicsim.explain.Assumptions;
import aicsim.explain.Explanation;
import aicsim.explain.Explanation.Assumption;
import aicsim.explain.Explanation.WhatIf;
import aicsim.explain.Rerun;
import aicsim.hardware.chip.Limit;
import aicsim.input.Names;
import aicsim.scenario.Address;
import aicsim.scenario.Scenario;
import aicsim.scenario.StreamSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/** What {@code --explain} adds to the text of a result. */
public final class ExplanationText {
    /** Causes with a smaller share of the path are summed in one row. */
    private static final double LEAST_SHARE = 0.005;

    private static final int MOST_CAUSES_OF_WORK = 4;

    /** Shares that differ by less than this tell the same story. */
    private static final double ALIKE = 0.02;

    private static final double WORTHWHILE = 0.01;

    /** The latencies shown beside the goal's. */
    private static final int MOST_OTHERS = 3;

    private ExplanationText() {}

    public static String of(Explanation explanation) {
        return "\n" + path(explanation) + "\n" + whatIf(explanation) + "\n" + restsOn(explanation);
    }

    /** The figure to improve, in running text. */
    public static String figure(Explanation explanation) {
        return explanation
                .goal()
                .latency()
                .map(name -> explanation.scenario().serve().isPresent()
                        ? "a request's mean latency"
                        : "the mean latency of " + Names.quote(name))
                .orElse("the time");
    }

    /** The kernel that has the most of a cause, where there is a choice. */
    public static String mostlyIn(Explanation explanation, Limit cause) {
        Scenario scenario = explanation.scenario();
        Map<Address, Double> byKernel = explanation.path().byKernel(cause);
        if (byKernel.isEmpty() || scenario.scopes().allKernels().size() == 1) {
            return "";
        }
        Map.Entry<Address, Double> most = byKernel.entrySet().iterator().next();
        List<StreamSpec> streams = scenario.streams();
        return (streams.size() > 1 ? streams.get(most.getKey().stream()).name() + "." : "")
                + scenario.kernel(most.getKey()).name()
                + (byKernel.size() > 1 ? " (" + micros(most.getValue()) + " us)" : "");
    }

    private static String path(Explanation explanation) {
        double timeUs = explanation.given().timeUs();
        boolean hasChoice = explanation.scenario().scopes().allKernels().size() > 1;
        TextTable table = new TextTable("lrrl", "cause", "us", "share", hasChoice ? "most in" : "");
        Map<Limit, Double> causesUs = explanation.path().byCause();
        double restUs = 0;
        for (Map.Entry<Limit, Double> cause : causesUs.entrySet()) {
            double us = cause.getValue();
            if (us >= LEAST_SHARE * timeUs) {
                table.add(
                        cause.getKey().title(),
                        micros(us),
                        percent(us / timeUs),
                        mostlyIn(explanation, cause.getKey()));
            } else {
                restUs += us;
            }
        }
        if (restUs > 0) {
            table.add("all else", micros(restUs), percent(restUs / timeUs), "");
        }
        return "Critical path: what the run's " + micros(timeUs) + " us went to\n" + table
                + work(explanation).map(Text::paragraph).orElse("");
    }

    /** What is behind a latency, if the end of the run hangs on something else. */
    public static Optional<String> work(Explanation explanation) {
        if (explanation.goal().latency().isEmpty() || isLikeThePath(explanation)) {
            return Optional.empty();
        }
        return Optional.of(explanation.causes().entrySet().stream()
                .limit(MOST_CAUSES_OF_WORK)
                .map(cause -> cause.getKey().title() + " " + percent(cause.getValue()))
                .collect(Collectors.joining(", ", "Over all the work behind " + figure(explanation) + ": ", ".")));
    }

    private static boolean isLikeThePath(Explanation explanation) {
        Map<Limit, Double> pathUs = explanation.path().byCause();
        double timeUs = explanation.given().timeUs();
        return explanation.causes().entrySet().stream()
                .allMatch(cause ->
                        Math.abs(cause.getValue() - pathUs.getOrDefault(cause.getKey(), 0.0) / timeUs) < ALIKE);
    }

    private static String whatIf(Explanation explanation) {
        if (explanation.whatIf().isEmpty()) {
            return "What if: no setting eases what is on this path.\n";
        }
        Optional<String> goal = explanation.goal().latency();
        List<String> others = explanation.given().latenciesUs().keySet().stream()
                .filter(name -> !goal.equals(Optional.of(name)))
                .limit(MOST_OTHERS)
                .toList();
        Function<List<String>, String[]> cells = row -> row.toArray(String[]::new);
        List<String> header = new ArrayList<>(List.of(goal.orElse("time") + " us", "gain"));
        others.forEach(name -> header.add(name + " us"));
        header.addAll(List.of("who", "change"));
        TextTable table = new TextTable("r".repeat(2 + others.size()) + "ll", cells.apply(header));
        table.add(cells.apply(row(explanation.given(), "", others, "", "(as it is)")));
        for (WhatIf change : explanation.whatIf()) {
            Rerun rerun = change.rerun();
            table.add(cells.apply(row(
                    rerun,
                    percent(explanation.gain(rerun)),
                    others,
                    Names.of(change.who()),
                    String.join(" ", change.change()))));
        }
        return Text.printable("What if: each row was replayed, to shorten " + figure(explanation)) + "\n" + table
                + settings(explanation);
    }

    /** How to make the changes that are worth making. */
    private static String settings(Explanation explanation) {
        return explanation.whatIf().stream()
                .filter(change -> explanation.gain(change.rerun()) >= WORTHWHILE)
                .filter(change -> !change.change().equals(change.rerun().set()))
                .map(change -> Text.printable("  For " + String.join(" ", change.change()) + " and no other change: "
                                + Text.asOptions(change.rerun().set()))
                        + "\n")
                .collect(Collectors.joining());
    }

    private static List<String> row(Rerun rerun, String gain, List<String> others, String who, String set) {
        List<String> row = new ArrayList<>(List.of(micros(rerun.figureUs()), gain));
        others.forEach(name -> row.add(micros(rerun.latenciesUs().getOrDefault(name, 0.0))));
        row.addAll(List.of(who, set));
        return row;
    }

    /** Whether the answer rests on assumptions. */
    public static String assumed(Explanation explanation) {
        String amount = figure(explanation) + " by more than " + Math.round(100 * Assumptions.NOTABLE) + "%";
        return explanation.restsOn().isEmpty()
                ? "No assumed key of the chip moves " + amount + "."
                : "These keys of the chip are assumed, and move " + amount + ":";
    }

    private static String restsOn(Explanation explanation) {
        StringBuilder text = new StringBuilder(Text.printable(assumed(explanation)) + "\n");
        for (Assumption assumption : explanation.restsOn()) {
            text.append(Text.paragraph(
                    assumption.key() + ", now " + assumption.value() + ": " + effects(explanation, assumption) + "."));
        }
        return text.toString();
    }

    /** Such as "410.2 us (-3%) at 100, 515.0 us (+22%) at 400". */
    public static String effects(Explanation explanation, Assumption assumption) {
        return assumption.reruns().stream()
                .map(rerun -> {
                    double change = -explanation.gain(rerun);
                    String setting = rerun.set().get(0);
                    return micros(rerun.figureUs()) + " us (" + (change >= 0 ? "+" : "") + percent(change) + ") with "
                            + setting.substring(setting.indexOf('=') + 1);
                })
                .collect(Collectors.joining(", "));
    }
}
