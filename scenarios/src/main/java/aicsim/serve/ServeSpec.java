package aicsim.serve;

import aicsim.core.Picos;
import aicsim.hardware.chip.Chip;
import aicsim.hardware.chip.Timing;
import aicsim.input.Fields;
import aicsim.input.Key;
import aicsim.input.KeyValues;
import aicsim.input.Warnings;
import aicsim.kernel.AllowanceKeys;
import aicsim.kernel.collective.Interconnect;
import aicsim.llm.ConfigFile;
import aicsim.llm.Deployment;
import aicsim.llm.Precision;
import aicsim.llm.Rank;
import aicsim.llm.Transformer;
import aicsim.serve.request.Requests;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A served model and its load.
 *
 * @param keys as they were written
 * @param sloPicos empty if the scenario has no SLO
 */
public record ServeSpec(
        Fields keys,
        ConfigFile config,
        Rank rank,
        Requests requests,
        Map<Metric, Long> sloPicos,
        Policy policy,
        List<LaneSpec> lanes,
        EngineLimits limits,
        KvBudget memory,
        Host host) {
    private static final int USUAL_STEP_TOKENS = 2048;

    /**
     * A part of the chip that runs one step at a time.
     *
     * @param limits the keys of its allowance
     */
    public record LaneSpec(Policy.Duty duty, int firstCore, int cores, Fields limits) {}

    /**
     * Checks the keys.
     *
     * @param folders where the path under a key, {@code model} or {@code requests}, starts from
     * @param findsRate a search will choose the rate, so none need be given
     */
    public static ServeSpec read(
            Fields keys, Chip chip, Timing timing, Function<Key<?>, Path> folders, boolean findsRate) {
        keys.allowOnly(ServeKeys.TABLE);
        ConfigFile config = ImportOptions.asKeys(
                keys, () -> ConfigFile.of(keys.read(ServeKeys.MODEL), folders.apply(ServeKeys.MODEL)));
        Rank rank = rank(keys, config, chip);
        Policy policy = keys.read(ServeKeys.POLICY);
        Host host = Host.read(keys, timing);
        int requestTokens = keys.get(ServeKeys.MAX_MODEL_LEN).orElseGet(config::longestSequence);
        int stepTokens = keys.get(ServeKeys.MAX_NUM_BATCHED_TOKENS)
                .orElse(Math.max(USUAL_STEP_TOKENS, policy.chunks() ? 0 : requestTokens));
        KvBudget memory = ImportOptions.asKeys(
                keys, () -> KvBudget.of(rank, keys.read(ServeKeys.GPU_MEMORY_UTILIZATION), stepTokens, host));
        if (memory.usableBlocks() < 1) {
            throw keys.error(
                    ServeKeys.MODEL,
                    "does not fit on " + chip.name() + ": " + memory.shortfall()
                            + "; raise tp or gpu_memory_utilization, or give a narrower weight_dtype");
        }
        EngineLimits limits = new EngineLimits(
                keys.read(ServeKeys.MAX_NUM_SEQS),
                stepTokens,
                requestTokens,
                memory.usableBlocks(),
                KvBudget.BLOCK_TOKENS,
                policy.chunks(),
                keys.read(ServeKeys.ENABLE_PREFIX_CACHING));
        Requests requests = Requests.read(keys.read(ServeKeys.REQUESTS), folders.apply(ServeKeys.REQUESTS), findsRate);
        checkSpan(keys, requests);
        return new ServeSpec(
                keys.untracked(),
                config,
                rank,
                requests,
                slo(keys),
                policy,
                lanes(keys, policy, chip),
                limits,
                memory,
                host);
    }

    private static void checkSpan(Fields keys, Requests requests) {
        double picos =
                (requests.count() - 1) / requests.perSecond().orElse(Double.POSITIVE_INFINITY) * Picos.PER_SECOND;
        if (picos >= (double) Picos.HORIZON) {
            throw keys.error(
                    ServeKeys.REQUESTS,
                    "span more than the 10 days that a run may last; give a count or a higher rate");
        }
    }

    private static Rank rank(Fields keys, ConfigFile config, Chip chip) {
        int ranks = keys.read(ServeKeys.TP);
        int expertRanks = keys.read(ServeKeys.EP);
        Transformer model = config.model();
        if (expertRanks > 1 && (!model.hasExperts() || ranks % expertRanks != 0)) {
            throw keys.error(
                    ServeKeys.EP,
                    model.hasExperts()
                            ? "must divide tp, " + ranks + "; several engines that share experts are not modelled"
                            : "the model has no experts");
        }
        KeyValues link = KeyValues.NONE;
        for (Key<?> key : ServeKeys.LINK_KEYS) {
            KeyValues before = link;
            link = keys.written(key)
                    .map(value -> before.withWritten(key, value))
                    .orElse(before);
            if (ranks == 1) {
                keys.setAside(key, "on one rank");
            }
        }
        if (ranks > 1 && keys.read(Interconnect.FABRIC) != Interconnect.Fabric.CIRCUIT) {
            keys.setAside(Interconnect.RECONFIGURE, "without 'fabric: circuit'");
        }
        Precision.Given types = new Precision.Given(
                keys.get(ServeKeys.DTYPE), keys.get(ServeKeys.WEIGHT_DTYPE), keys.get(ServeKeys.KV_DTYPE));
        return new Rank(
                config.source(),
                model,
                Deployment.of(ranks, expertRanks, true, 1, 1, link),
                ImportOptions.asKeys(keys, () -> new Precision(config, types)),
                Optional.empty(),
                chip);
    }

    private static Map<Metric, Long> slo(Fields keys) {
        Map<Metric, Long> picos = new EnumMap<>(Metric.class);
        keys.get(ServeKeys.SLO)
                .map(slo -> slo.allowOnly(ServeKeys.SLO_TABLE))
                .ifPresent(slo -> ServeKeys.LIMITS.forEach(
                        (metric, key) -> slo.get(key).ifPresent(limit -> picos.put(metric, limit))));
        return picos;
    }

    private static List<LaneSpec> lanes(Fields keys, Policy policy, Chip chip) {
        Fields none = Fields.empty(keys.place());
        if (policy.lanes().size() == 1) {
            Stream.of(ServeKeys.PREFILL_CORES, ServeKeys.PREFILL, ServeKeys.DECODE)
                    .forEach(key -> keys.setAside(key, "without 'policy: split'"));
            return List.of(new LaneSpec(policy.lanes().get(0), 0, chip.cores(), none));
        }
        int cores = keys.get(ServeKeys.PREFILL_CORES).orElse(Math.max(1, Math.round(2f * chip.cores() / 3)));
        if (cores >= chip.cores()) {
            throw keys.error(
                    ServeKeys.PREFILL_CORES, "leaves decode none of the " + chip.cores() + " cores of " + chip.name());
        }
        return List.of(
                lane(Policy.Duty.PREFILL, 0, cores, keys.get(ServeKeys.PREFILL).orElse(none)),
                lane(
                        Policy.Duty.DECODE,
                        cores,
                        chip.cores() - cores,
                        keys.get(ServeKeys.DECODE).orElse(none)));
    }

    private static LaneSpec lane(Policy.Duty duty, int firstCore, int cores, Fields limits) {
        AllowanceKeys.read(limits.allowOnly(AllowanceKeys.TABLE));
        return new LaneSpec(duty, firstCore, cores, limits.untracked());
    }

    public ServeSpec with(Requests others) {
        return new ServeSpec(keys, config, rank, others, sloPicos, policy, lanes, limits, memory, host);
    }

    /** What may make the result wrong, and the rows that were skipped. */
    public Warnings warnings() {
        List<String> texts = new ArrayList<>(config.warnings());
        texts.addAll(rank.warnings());
        if (rank.model().hasWindows()) {
            texts.add(
                    "layers with a sliding window are taken to cache every token, so fewer requests fit than on a real server");
        }
        return texts.stream()
                .map(ImportOptions::asKeys)
                .map(text -> Warnings.remark(keys.place(), text, text))
                .reduce(requests.warnings(), Warnings::and);
    }

    /** Keys that need no other file. */
    public Map<String, Object> toPlain() {
        Map<String, Object> plain = new LinkedHashMap<>(keys.toPlain());
        plain.put(ServeKeys.MODEL.name(), config.toPlain());
        plain.put(ServeKeys.REQUESTS.name(), requests.toPlain());
        return plain;
    }
}
