package aicsim.bench;

import aicsim.input.Fields;
import aicsim.input.Names;
import aicsim.input.Place;
import aicsim.replay.Replay;
import aicsim.result.Measure;
import aicsim.result.StreamResult;
import aicsim.scenario.Fidelity;
import aicsim.scenario.Overrides;
import aicsim.scenario.Scenario;
import aicsim.scenario.ScenarioReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/**
 * A seeded contention study: two to four streams of small kernels, on split or shared cores, with priorities and drawn
 * sizes. In a third of them each stream has a limit or a weight. Each stream is offered a share of what it can serve while all the others are busy too.
 */
final class RandomStudy {
    private static final double HIGHEST_LOAD = 0.9;
    private static final int TRIAL_REQUESTS = 12;
    private static final List<String> CHIPS = List.of("Ascend950PR", "Ascend950DT", "Ascend910B2", "Ascend910B4");

    private final Random random;
    private final Map<String, Object> chip;
    private final List<Map<String, Object>> streams = new ArrayList<>();

    /** L2 and HBM are cut down, so that small kernels contend as large ones do on the whole chip. */
    private RandomStudy(long seed) {
        random = new Random(new SplittableRandom(seed).nextLong());
        chip = Map.of(
                "base", pick(CHIPS),
                "l2_size", pick(List.of("8MiB", "32MiB")),
                "bw_hbm", pick(List.of("200GB/s", "400GB/s", "800GB/s")));
        boolean sharesCores = random.nextInt(3) == 0;
        for (int i = 0, count = 2 + random.nextInt(3); i < count; i++) {
            int first = (sharesCores ? random.nextInt(3) * 2 : 4 * i);
            Map<String, Object> stream = new LinkedHashMap<>();
            stream.put("core_ids", first + "-" + (first + 1 + random.nextInt(3)));
            stream.put("priority", sharesCores ? random.nextInt(2) : 0);
            Object tokens = tokens();
            stream.put(
                    "kernels",
                    Stream.generate(() -> kernel(tokens))
                            .limit(1L + random.nextInt(4))
                            .toList());
            streams.add(stream);
        }
        if (random.nextInt(3) == 0) {
            streams.forEach(this::addControl);
        }
    }

    static Scenario of(long seed, int requests, Fidelity fidelity) {
        RandomStudy study = new RandomStudy(seed);
        study.offerLoad(requests);
        return study.read(seed, fidelity);
    }

    private void addControl(Map<String, Object> stream) {
        switch (random.nextInt(4)) {
            case 0 -> stream.put("bw_hbm_limit", pick(List.of("50GB/s", "150GB/s")));
            case 1 -> stream.put("hbm_weight", pick(List.of(0.25, 4.0)));
            case 2 -> stream.put("l2_size_limit", pick(List.of("1MiB", "4MiB")));
            default -> stream.put("core_limit", 2);
        }
    }

    private Object tokens() {
        return switch (random.nextInt(4)) {
            case 0 -> List.of(16, 64, 200);
            case 1 -> Map.of("distribution", "lognormal", "median", 48, "sigma", 0.7, "max", 256);
            default -> pick(List.of(16, 64, 128, 256));
        };
    }

    private Map<String, Object> kernel(Object tokens) {
        int width = 512 * (1 + random.nextInt(4));
        return switch (random.nextInt(5)) {
            case 0 -> Map.of("op", "vector", "fn", pick(List.of("add", "rms_norm", "swiglu")), "m", tokens, "n", width);
            case 1 -> Map.of("op", "attention", "heads", 4, "q_len", tokens, "kv_len", width, "head_dim", 128);
            default -> Map.of("m", tokens, "n", width, "k", 256 * (1 + random.nextInt(8)), "trans_b", true);
        };
    }

    /** The streams get their requests in proportion to their rates, and so end at about the same time. */
    private void offerLoad(int requests) {
        double[] perSecond = new double[streams.size()];
        streams.forEach(stream -> stream.put("repeat", TRIAL_REQUESTS));
        List<StreamResult> trial = Replay.run(read(1, Fidelity.DETAILED)).streams();
        for (int i = 0; i < perSecond.length; i++) {
            double load = 0.2 + (HIGHEST_LOAD - 0.2) * random.nextDouble();
            perSecond[i] = load * 1e6 / trial.get(i).latency(Measure.REQUEST).meanMicros();
        }
        double seconds = requests / Arrays.stream(perSecond).sum();
        for (int i = 0; i < perSecond.length; i++) {
            long count = Math.max(1, Math.round(seconds * perSecond[i]));
            String process = pick(List.of("poisson", "poisson", "poisson", "fixed"));
            streams.get(i).remove("repeat");
            streams.get(i)
                    .put(
                            "arrivals",
                            Map.of("process", process, "rate", Math.round(perSecond[i]) + "/s", "count", count));
        }
    }

    private Scenario read(long seed, Fidelity fidelity) {
        Map<String, Object> scenario =
                Map.of("chip", chip, "seed", seed, "fidelity", Names.of(fidelity), "streams", streams);
        return new ScenarioReader(Overrides.NONE).read(Fields.of(Place.of("study " + seed), scenario), Path.of(""));
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
