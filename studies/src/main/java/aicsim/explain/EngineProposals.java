package aicsim.explain;

import static aicsim.explain.Explanation.Who.ARCHITECT;
import static aicsim.explain.Explanation.Who.AUTHOR;

import aicsim.hardware.chip.Chip;
import aicsim.hardware.chip.Figure;
import aicsim.input.Key;
import aicsim.input.Names;
import aicsim.input.Quantity;
import aicsim.kernel.AllowanceKeys;
import aicsim.result.ServeResult;
import aicsim.result.ServedRequest;
import aicsim.result.TimeUse;
import aicsim.serve.EngineLimits;
import aicsim.serve.Metric;
import aicsim.serve.Policy;
import aicsim.serve.ServeKeys;
import aicsim.serve.ServeSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Other settings of a served model's engine, for what its requests spend time on. */
final class EngineProposals {
    /** A KV cache or a batch that was this full may have kept requests out. */
    private static final double FULL = 0.95;

    private EngineProposals() {}

    static List<Proposal> of(ServeResult served, Chip chip) {
        Map<TimeUse, Double> shares = Goal.shares(ServedRequest.totalUs(served.requests(), Metric.E2E));
        Predicate<TimeUse> costs = use -> shares.getOrDefault(use, 0.0) > SharingProposals.NOTABLE;
        ServeSpec spec = served.spec();
        EngineLimits limits = spec.limits();
        List<Proposal> all = new ArrayList<>();
        if (costs.test(TimeUse.QUEUE) || costs.test(TimeUse.OTHERS_PREFILL)) {
            all.add(engine(ServeKeys.MAX_NUM_BATCHED_TOKENS, 2L * limits.stepTokens()));
            all.add(engine(ServeKeys.MAX_NUM_BATCHED_TOKENS, Math.max(1, limits.stepTokens() / 2)));
            Stream.of(Policy.values())
                    .filter(policy -> policy != spec.policy())
                    .forEach(policy -> all.add(engine(ServeKeys.POLICY, Names.of(policy))));
        }
        if (served.load().stream().anyMatch(bin -> bin.running() > FULL * limits.sequences())) {
            all.add(engine(ServeKeys.MAX_NUM_SEQS, 2L * limits.sequences()));
        }
        if (served.peakKvUse() > FULL) {
            double share = spec.keys().read(ServeKeys.GPU_MEMORY_UTILIZATION);
            all.add(engine(ServeKeys.GPU_MEMORY_UTILIZATION, Quantity.NUMBER.format((1 + share) / 2)));
        }
        if (costs.test(TimeUse.HOST) && !spec.keys().read(ServeKeys.GRAPH)) {
            all.add(engine(ServeKeys.GRAPH, true));
        }
        if (spec.policy() == Policy.SPLIT) {
            int cores = spec.lanes().get(0).cores();
            all.add(engine(ServeKeys.PREFILL_CORES, cores - Math.max(1, chip.cores() / 8)));
            all.add(engine(ServeKeys.PREFILL_CORES, cores + Math.max(1, chip.cores() / 8)));
        }
        if (costs.test(TimeUse.HBM)) {
            double present = AllowanceKeys.read(spec.lanes().get(1).limits()).hbmWeight();
            all.add(Proposal.of(
                    ARCHITECT, SharingProposals.weight(ServeKeys.PREFIX + ServeKeys.DECODE.name() + ".", present)));
            all.add(Proposal.of(
                    ARCHITECT,
                    SharingProposals.hbmLimit(
                            ServeKeys.PREFIX + ServeKeys.PREFILL.name() + ".", chip.get(Figure.BW_HBM) / 4)));
        }
        return all;
    }

    private static Proposal engine(Key<?> key, Object value) {
        return Proposal.of(AUTHOR, ServeKeys.PREFIX + key.name() + "=" + value);
    }
}
