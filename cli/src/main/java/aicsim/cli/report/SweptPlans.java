package aicsim.cli.report;

import aicsim.cli.json.Json;
import aicsim.cli.text.ChipText;
import aicsim.scenario.KernelSpec;
import aicsim.scenario.Scenario;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What a sweep's results do not say of its cases: their chips, and the tilings that their kernels were given. */
final class SweptPlans {
    /** So many kernels of a case are compared. */
    private static final int MOST_KERNELS = 32;

    private static final int MOST_CHIPS = 4;

    private final Set<String> chips = new LinkedHashSet<>();
    private final Set<String> headlines = new LinkedHashSet<>();

    /** Cases are much alike, so each of these is kept once, and is known by its position. */
    private final Map<Object, Integer> settings = new LinkedHashMap<>();

    private final Map<Object, Integer> tilings = new LinkedHashMap<>();
    private final Map<Object, Integer> plans = new LinkedHashMap<>();
    private final List<Integer> planOfCase = new ArrayList<>();
    private boolean leavesOutKernels;

    /** Takes the next case. One that can no longer be read has no plan. */
    void add(Optional<Scenario> scenario) {
        scenario.ifPresent(known -> {
            chips.add(known.chip().name());
            headlines.add(ChipText.headline(known.chip(), known.timing()).strip());
        });
        List<KernelSpec> kernels = scenario.stream()
                .flatMap(known -> known.streams().stream())
                .flatMap(stream -> stream.kernels().stream())
                .toList();
        leavesOutKernels |= kernels.size() > MOST_KERNELS;
        planOfCase.add(position(
                plans, kernels.stream().limit(MOST_KERNELS).map(this::tiling).toList()));
    }

    Map<String, Object> data() {
        Map<String, Object> data = Json.object();
        data.put("chips", chips.stream().limit(MOST_CHIPS));
        data.put("chip_count", chips.size());
        if (headlines.size() == 1) {
            data.put("headline", headlines.iterator().next());
        }
        if (leavesOutKernels) {
            data.put("most_kernels", MOST_KERNELS);
        }
        data.put("settings", settings.keySet());
        data.put("tilings", tilings.keySet());
        data.put("plans", plans.keySet());
        data.put("of_case", planOfCase);
        return data;
    }

    /** The kernel's name and its tiling, each as a position. */
    private List<Integer> tiling(KernelSpec kernel) {
        List<Integer> chosen = kernel.largest().description().tiling().entrySet().stream()
                .map(key ->
                        position(settings, List.of(key.getKey(), key.getValue().toString())))
                .toList();
        return List.of(position(settings, List.of("name", kernel.name())), position(tilings, chosen));
    }

    private static int position(Map<Object, Integer> known, Object item) {
        return known.computeIfAbsent(item, unseen -> known.size());
    }
}
