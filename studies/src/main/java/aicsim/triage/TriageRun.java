package aicsim.triage;

import aicsim.hardware.chip.Chip;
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
import aicsim.scenario.ScenarioReader;
import aicsim.study.Parallel;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** An export that has been read, and whose different kernels are yet to be simulated, once each. */
public final class TriageRun {
    private record Outcome(Optional<SimulatedKernel> simulated, Optional<InputException> refusal) {}

    private final Export export;
    private final ScenarioReader reader;
    private final Chip chip;
    private final Export.Pass pass;
    private final Omissions omissions = new Omissions();
    private final Map<KeyValues, List<Repeats>> byKeys = new LinkedHashMap<>();

    public TriageRun(Export export, ScenarioReader reader) {
        reader.checkOverrides();
        DistinctTasks tasks = new DistinctTasks();
        this.export = export;
        this.reader = reader;
        this.chip = reader.chip();
        this.pass = export.read(tasks::add, omissions::add);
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
                outcome.simulated.ifPresent(simulated ->
                        findings.add(new Finding(mean, count, repeats.minUs(), repeats.maxUs(), simulated)));
                outcome.refusal.ifPresent(refusal -> omissions.add(
                        Omission.refused(mean.label(), (double) count * mean.durationUs(), refusal), count));
            }
            done.run();
        });
        findings.sort(Comparator.comparingDouble(Finding::recoverableUs)
                .thenComparingDouble(Finding::totalUs)
                .reversed());
        Coverage coverage = new Coverage(
                findings.stream().mapToLong(Finding::count).sum(),
                findings.stream().map(Finding::totalUs).reduce(0.0, Double::sum),
                omissions.groups(),
                pass.coverage().unselected());
        List<String> warnings = pass.clues().against(chip).stream().toList();
        return new Triage(export.file(), chip, List.copyOf(findings), coverage, kernels(), warnings);
    }

    private Outcome simulate(List<Repeats> alike) {
        Task task = alike.get(0).mean();
        try {
            Fields kernel = task.kernel().keys().toFields(task.label().place());
            return new Outcome(Optional.of(SimulatedKernel.of(kernel, reader)), Optional.empty());
        } catch (InputException e) {
            return new Outcome(Optional.empty(), Optional.of(e));
        }
    }
}
