package aicsim.triage;

import aicsim.hardware.chip.Chip;
import aicsim.hardware.memory.L2Legacy;
import aicsim.input.Fields;
import aicsim.input.InputException;
import aicsim.input.KeyValues;
import aicsim.profile.ChipClues;
import aicsim.profile.Coverage;
import aicsim.profile.DistinctTasks;
import aicsim.profile.Export;
import aicsim.profile.Omission;
import aicsim.profile.Omissions;
import aicsim.profile.Repeats;
import aicsim.profile.Task;
import aicsim.result.Decimals;
import aicsim.scenario.ScenarioReader;
import aicsim.study.Parallel;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** An export that has been read, and whose different kernels are yet to be simulated, once in each state of L2 that they met. */
public final class TriageRun {
    private record Outcome(Optional<SimulatedKernel> simulated, Optional<InputException> refusal) {}

    private final Export export;
    private final ScenarioReader reader;
    private final Chip chip;
    private final Export.Pass pass;
    private final StepStates states;
    private final Omissions omissions = new Omissions();
    private final Map<KeyValues, List<Repeats>> byKeys = new LinkedHashMap<>();

    public TriageRun(Export export, ScenarioReader reader) {
        reader.checkOverrides();
        DistinctTasks tasks = new DistinctTasks();
        this.export = export;
        this.reader = reader;
        this.chip = reader.chip();
        this.states = new StepStates(reader);
        Consumer<Task> gather = tasks::add;
        this.pass = export.read(chip, gather.andThen(states::add), omissions::add);
        for (Repeats repeats : tasks.all()) {
            byKeys.computeIfAbsent(repeats.mean().kernel().keys(), unseen -> new ArrayList<>())
                    .add(repeats);
        }
    }

    public ChipClues clues() {
        return pass.clues();
    }

    public int kernels() {
        return byKeys.size();
    }

    /** Simulates the kernels, and calls {@code done} after each. It may be called once. */
    public Triage finish(Parallel parallel, Runnable done) {
        List<Finding> findings = new ArrayList<>();
        Iterator<List<Repeats>> next = byKeys.values().iterator();
        parallel.map(byKeys.values().iterator(), this::simulate, outcome -> {
            for (Repeats repeats : next.next()) {
                Task mean = repeats.mean();
                long count = repeats.count();
                outcome.simulated.ifPresent(simulated -> findings.add(new Finding(
                        mean,
                        count,
                        repeats.minUs(),
                        repeats.maxUs(),
                        simulated,
                        simulated.meanOver(states.of(mean)))));
                outcome.refusal.ifPresent(refusal -> omissions.add(
                        Omission.refused(mean.label(), (double) count * mean.durationUs(), refusal), count));
            }
            done.run();
        });
        findings.sort(Comparator.comparingDouble(
                        (Finding finding) -> finding.aboveRangeUs().orElse(0.0))
                .thenComparing(finding -> finding.aboveRangeUs().isEmpty())
                .thenComparingDouble(Finding::totalUs)
                .reversed());
        Coverage coverage = new Coverage(
                findings.stream().mapToLong(Finding::count).sum(),
                findings.stream().map(Finding::totalUs).reduce(0.0, Double::sum),
                findings.stream()
                        .filter(finding -> finding.measured().kernel().isExchange())
                        .map(Finding::totalUs)
                        .reduce(0.0, Double::sum),
                omissions.groups(),
                pass.coverage().unselected());
        List<String> warnings = new ArrayList<>(pass.warnings());
        pass.clues().against(chip).ifPresent(warnings::add);
        impossible(findings).ifPresent(warnings::add);
        return new Triage(export.file(), chip, List.copyOf(findings), coverage, kernels(), warnings);
    }

    private static Optional<String> impossible(List<Finding> findings) {
        List<Finding> all = findings.stream().filter(Finding::isImpossible).toList();
        return all.stream()
                .findFirst()
                .map(first -> first.measured().label().place() + ": it took "
                        + Decimals.micros(first.measured().durationUs())
                        + " us, but " + first.diagnosis().reason()
                        + (all.size() > 1 ? "; likewise " + (all.size() - 1) + " more" : ""));
    }

    private Outcome simulate(List<Repeats> alike) {
        Task task = alike.get(0).mean();
        try {
            Fields kernel = task.kernel().keys().toFields(task.label().place());
            Set<L2Legacy> found = alike.stream()
                    .flatMap(repeats -> states.of(repeats.mean()).keySet().stream())
                    .collect(Collectors.toSet());
            return new Outcome(Optional.of(SimulatedKernel.of(kernel, found, reader)), Optional.empty());
        } catch (InputException e) {
            return new Outcome(Optional.empty(), Optional.of(e));
        }
    }
}
