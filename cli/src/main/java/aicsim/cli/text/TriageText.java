package aicsim.cli.text;

import aicsim.hardware.aicore.PipeKind;
import aicsim.input.Names;
import aicsim.profile.Coverage;
import aicsim.profile.Task;
import aicsim.profile.TaskLabel;
import aicsim.result.Decimals;
import aicsim.triage.Finding;
import aicsim.triage.SimulatedKernel;
import aicsim.triage.Triage;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.Stream;

/** A triage, for a person. */
public final class TriageText {
    private TriageText() {}

    /** With the first so many kernels. */
    public static String of(Triage triage, int shown) {
        Coverage coverage = triage.coverage();
        StringBuilder text = new StringBuilder(
                        Text.printable(triage.file() + " on " + triage.chip().name()))
                .append('\n')
                .append(CoverageText.summary(coverage, "simulated"));
        List<Finding> top = triage.findings().stream().limit(shown).toList();
        if (!top.isEmpty()) {
            text.append(totals(triage)).append('\n').append(ranking(top));
            int rest = triage.findings().size() - top.size();
            text.append(rest > 0 ? "  and " + rest + " more; --top N shows them\n" : "")
                    .append(
                            Text.paragraph(
                                    "Times are us per call, but above range is over all calls. In step, L2 is as the kernels before"
                                            + " left it; for cold it is empty, for warm it holds the inputs, and for dirty it is full of earlier output."))
                    .append('\n')
                    .append(pipes(top))
                    .append(remarks("", top, TriageText::reasons))
                    .append(remarks("Guess for ", top, finding -> finding.measured()
                            .kernel()
                            .guesses()));
        }
        return text.append(CoverageText.skipped(coverage, shown)).toString();
    }

    private static String totals(Triage triage) {
        String errors = triage.sumError()
                .map(error -> "Where it is a prediction, the sum is " + Decimals.percent(Math.abs(error))
                        + (error < 0 ? " short" : " long") + ", and the median row is off by "
                        + Decimals.percent(triage.medianError().orElseThrow()) + "\n")
                .orElse("");
        return "Measured " + Decimals.micros(triage.coverage().importedUs()) + " us, simulated in step "
                + Decimals.micros(triage.simulatedInStepUs()) + " us\n" + errors + excess(triage) + "\n";
    }

    /** The time that may be recovered, and that of which nothing can be said. */
    public static String excess(Triage triage) {
        String above = Decimals.micros(triage.aboveRangeUs()) + " us lie above the kernels' ranges";
        if (triage.unjudgedUs() == 0) {
            return above;
        }
        return Decimals.micros(triage.unjudgedUs()) + " us cannot be judged, since the shapes do not give the work"
                + (triage.unjudgedUs() < triage.coverage().importedUs() ? "; of the rest, " + above : "");
    }

    private static TextTable ranking(List<Finding> findings) {
        TextTable table = new TextTable(
                "rrllrrrrrrrll",
                "#",
                "line",
                "operator",
                "kernel",
                "calls",
                "measured",
                "in step",
                "cold",
                "warm",
                "dirty",
                "above range",
                "owed to",
                "bound");
        for (int i = 0; i < findings.size(); i++) {
            Finding finding = findings.get(i);
            TaskLabel label = finding.measured().label();
            table.add(
                    Integer.toString(i + 1),
                    Long.toString(label.place().line()),
                    CoverageText.type(label.type()),
                    finding.simulated().summary(),
                    Long.toString(finding.count()),
                    Decimals.micros(finding.measured().durationUs()),
                    Decimals.micros(finding.inStep().timeUs()),
                    Decimals.micros(finding.simulated().timeUs()),
                    Decimals.micros(finding.simulated().warmUs()),
                    Decimals.micros(finding.simulated().dirtyUs()),
                    finding.aboveRangeUs().map(Decimals::micros).orElse("?"),
                    finding.diagnosis().cause(),
                    finding.simulated().bound());
        }
        return table;
    }

    private static String pipes(List<Finding> findings) {
        List<PipeKind> timed = Task.PIPES.stream()
                .filter(pipe -> findings.stream()
                        .anyMatch(finding -> finding.measured().pipeUs().containsKey(pipe)))
                .toList();
        if (timed.isEmpty()) {
            return "  The export has no pipe times, so only durations are compared. Profile with PipeUtilization to get them.\n";
        }
        TextTable table = new TextTable(
                "r".repeat(2 + timed.size()),
                Stream.concat(Stream.of("#", "cores"), timed.stream().map(Names::of))
                        .toArray(String[]::new));
        for (int i = 0; i < findings.size(); i++) {
            Task measured = findings.get(i).measured();
            SimulatedKernel simulated = findings.get(i).simulated();
            List<String> cells = new ArrayList<>(List.of(
                    Integer.toString(i + 1),
                    pair(measured.blockDim(), Integer.toString(simulated.pipes().blocks()))));
            Map<PipeKind, Double> simulatedUs = findings.get(i).simulatedPipeUs();
            timed.forEach(pipe -> cells.add(pair(busy(measured.pipeUs(), pipe), busy(simulatedUs, pipe))));
            table.add(cells.toArray(String[]::new));
        }
        return "  Busy us of each pipe, measured / simulated, as means over the cores launched:\n" + table;
    }

    private static String busy(Map<PipeKind, Double> pipeUs, PipeKind pipe) {
        return Optional.ofNullable(pipeUs.get(pipe)).map(Decimals::micros).orElse("");
    }

    private static String pair(String measured, String simulated) {
        return measured.isEmpty() && simulated.isEmpty()
                ? ""
                : (measured.isEmpty() ? "-" : measured) + " / " + (simulated.isEmpty() ? "-" : simulated);
    }

    /** Each different remark once, with the ranks of the kernels that it is on. */
    private static String remarks(String lead, List<Finding> findings, Function<Finding, List<String>> remarks) {
        Map<String, StringJoiner> ranks = new LinkedHashMap<>();
        for (int i = 0; i < findings.size(); i++) {
            for (String remark : remarks.apply(findings.get(i))) {
                ranks.computeIfAbsent(remark, unseen -> new StringJoiner(", ")).add("#" + (i + 1));
            }
        }
        StringBuilder text = new StringBuilder(ranks.isEmpty() ? "" : "\n");
        ranks.forEach((remark, where) -> text.append(Text.paragraph(lead + where + ": " + remark + ".")));
        return text.toString();
    }

    private static List<String> reasons(Finding finding) {
        return finding.aboveRangeUs().equals(Optional.of(0.0))
                ? List.of()
                : List.of(finding.diagnosis().reason());
    }
}
