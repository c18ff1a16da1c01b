package aicsim.explain;

import aicsim.core.HorizonException;
import aicsim.core.pipe.DeadlockException;
import aicsim.explain.Explanation.WhatIf;
import aicsim.hardware.chip.Chip;
import aicsim.hardware.chip.Parameter;
import aicsim.input.InputException;
import aicsim.replay.Probes;
import aicsim.replay.Replay;
import aicsim.result.CriticalPath;
import aicsim.result.Result;
import aicsim.result.ServeResult;
import aicsim.scenario.Overrides;
import aicsim.scenario.Scenario;
import aicsim.study.Contention;
import aicsim.study.Parallel;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Explains a run by replaying it: once along its critical path, and then with the changes that this path suggests and with
 * other values of what was assumed. The outcome does not depend on the number of threads.
 *
 * @param onReplay is told of each finished replay, on any thread
 */
public record Explainer(Parallel parallel, Runnable onReplay) {
    private static final int MOST_WHAT_IFS = 12;
    private static final int MOST_FOR_THE_CHIP = 4;

    /**
     * Explains a study that has run.
     *
     * @param marksFrom the time from which the path's marks are wanted
     */
    public Explanation explain(Result study, long marksFrom) {
        Scenario scenario = study.scenario();
        if (study.serve().filter(served -> served.completed() == 0).isPresent()) {
            throw new InputException("--explain: every request was rejected, so there is no time to explain");
        }
        Set<Parameter> used = new HashSet<>();
        Chip watched = scenario.chip().toBuilder().buildWatched(used::add);
        Result traced = replay(scenario.withConstantsOf(watched), Probes.NONE.withPath(marksFrom));
        CriticalPath path = traced.path().orElseThrow();
        Goal goal = Goal.of(study);
        Rerun given = goal.rerun(List.of(), traced);
        Function<List<String>, Optional<Rerun>> rerun = set -> attempt(scenario, set)
                .filter(result -> completed(result) >= completed(traced))
                .map(result -> goal.rerun(set, result));

        List<WhatIf> whatIf = parallel
                .map(candidates(study, goal, path), change -> rerun.apply(change.set())
                        .map(done -> new WhatIf(change.who(), change.change(), done)))
                .stream()
                .flatMap(Optional::stream)
                .sorted(Comparator.comparingDouble(tried -> tried.rerun().figureUs()))
                .toList();
        Assumptions assumptions = new Assumptions(given, sets -> parallel.map(sets, rerun));
        return new Explanation(scenario, goal, given, path, whatIf, assumptions.thatMatter(scenario, used));
    }

    private static List<Proposal> candidates(Result study, Goal goal, CriticalPath path) {
        List<Proposal> ofChip = ChipProposals.of(study.scenario(), goal.work(path))
                .limit(MOST_FOR_THE_CHIP)
                .toList();
        int room = MOST_WHAT_IFS - ofChip.size();
        List<Proposal> ofSharing = study
                .serve()
                .map(served -> EngineProposals.of(served, study.scenario().chip()))
                .orElseGet(() -> SharingProposals.of(study, goal.stream()))
                .stream()
                .limit(room)
                .toList();
        List<Proposal> ofKernels = KernelProposals.of(study.scenario(), goal.work(path), room - ofSharing.size());
        return Stream.of(ofSharing, ofKernels, ofChip).flatMap(List::stream).toList();
    }

    /** Empty if the scenario is then refused. */
    private Optional<Result> attempt(Scenario scenario, List<String> set) {
        try {
            return Optional.of(replay(scenario.with(Overrides.parse(set)), Probes.NONE));
        } catch (InputException | DeadlockException | HorizonException refused) {
            return Optional.empty();
        }
    }

    private Result replay(Scenario scenario, Probes probes) {
        Result result =
                scenario.serve().isPresent() ? Contention.study(scenario, probes) : Replay.run(scenario, probes);
        onReplay.run();
        return result;
    }

    /** A server that turns requests away has not made them faster. */
    private static long completed(Result result) {
        return result.serve().map(ServeResult::completed).orElse(0L);
    }
}
