package aicsim.replay;

import aicsim.input.Value;
import aicsim.scenario.KernelSpec;
import aicsim.scenario.Scenario;
import aicsim.scenario.StreamSpec;
import it.unimi.dsi.fastutil.objects.Object2ObjectLinkedOpenHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Gives a stream the plan of each kernel for each request. It draws the sizes, and remembers the recent plans. */
final class Planner {
    private static final int DRAWN_PLANS_KEPT = 1024;

    private record Drawn(int kernel, List<Object> values) {}

    private final Scenario scenario;
    private final StreamSpec stream;
    private final Random random;
    private final List<Plan> largest;
    private final Object2ObjectLinkedOpenHashMap<Drawn, Plan> recent = new Object2ObjectLinkedOpenHashMap<>();
    private Map<String, Integer> requestSizes = Map.of();

    Planner(Scenario scenario, StreamSpec stream, Random random) {
        this.scenario = scenario;
        this.stream = stream;
        this.random = random;
        this.largest = stream.kernels().stream()
                .map(spec -> Plan.of(spec.largest(), scenario.grids()))
                .toList();
    }

    void nextRequest() {
        requestSizes = stream.sizes().draw(random);
    }

    Plan plan(int kernel) {
        KernelSpec spec = stream.kernels().get(kernel);
        if (!spec.isDrawn()) {
            return largest.get(kernel);
        }
        List<Value> values = spec.draw(requestSizes, random);
        Drawn drawn = new Drawn(
                kernel,
                values.stream()
                        .map(value -> value.isText() ? value.asText() : value.toPlain())
                        .toList());
        Plan plan = recent.getAndMoveToLast(drawn);
        if (plan == null) {
            plan = Plan.of(spec.plan(values), scenario.grids());
            recent.put(drawn, plan);
            if (recent.size() > DRAWN_PLANS_KEPT) {
                recent.removeFirst();
            }
        }
        return plan;
    }
}
