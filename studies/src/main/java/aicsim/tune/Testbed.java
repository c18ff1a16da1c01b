package aicsim.tune;

import static java.util.Objects.requireNonNull;

import aicsim.kernel.Kernel;
import aicsim.replay.Replay;
import aicsim.result.KernelResult;
import aicsim.result.Measure;
import aicsim.result.Result;
import aicsim.result.StreamResult;
import aicsim.scenario.Address;
import aicsim.scenario.KernelSpec;
import aicsim.scenario.Overrides;
import aicsim.scenario.Scenario;
import aicsim.scenario.StreamSpec;
import aicsim.scenario.Tweak;
import aicsim.scenario.Tweaks;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Simulates other forms of one kernel of a scenario, alone or in their place. It may be used from any thread. */
final class Testbed {
    /** Setting up a core and summing up its run take about as long as simulating this many instructions. */
    private static final int WORK_PER_CORE = 300;

    private final Scenario scenario;
    private final Address address;
    private final Tweaks tweaks;
    private final Runnable onSimulated;
    private final Trial given;
    private final double executions;
    private final double restCost;
    private final double simulatedShare;

    /** Replays the scenario as it stands, so whatever is wrong with that is thrown here. */
    Testbed(Scenario scenario, Address address, Tweaks tweaks, Runnable onSimulated) {
        this.scenario = scenario;
        this.address = address;
        this.tweaks = tweaks;
        this.onSimulated = onSimulated;
        Result result = run(scenario);
        this.given = trialOf(result, List.of());
        this.simulatedShare = result.simulatedShare();
        this.executions =
                (double) scenario.streams().get(address.stream()).arrivals().count();
        double all = 0;
        for (StreamSpec stream : scenario.streams()) {
            for (KernelSpec spec : stream.kernels()) {
                all += cost(spec.largest()) * (double) stream.arrivals().count();
            }
        }
        this.restCost = all - executions * cost(given.kernel());
    }

    /** The work of simulating one execution, in instructions. */
    static double cost(Kernel kernel) {
        return kernel.instructionEstimate() + (double) WORK_PER_CORE * kernel.cores();
    }

    /** The work of a replay of the scenario with this kernel in its place. */
    double costInPlace(Kernel kernel) {
        return simulatedShare * (restCost + executions * cost(kernel));
    }

    Trial given() {
        return given;
    }

    /** One execution on an idle chip, as it will run when its keys are pasted. */
    Trial alone(Kernel kernel, List<String> set) {
        KernelResult result = run(tweaks.alone(kernel)).firstKernel();
        return new Trial(
                kernel,
                set,
                result.timeUs(),
                result.timeUs(),
                result.bottleneck().bound(),
                Map.of());
    }

    /** What {@code run} gives with the tweak's {@code --set}. */
    Trial inPlace(Tweak tweak) {
        return trialOf(run(scenario.with(Overrides.parse(tweak.set()))), tweak.set());
    }

    private Result run(Scenario variant) {
        Result result = Replay.run(variant);
        onSimulated.run();
        return result;
    }

    private Trial trialOf(Result result, List<String> set) {
        Map<String, Double> latenciesUs = new LinkedHashMap<>();
        result.streams()
                .forEach(stream -> latenciesUs.put(
                        stream.name(), stream.latency(Measure.REQUEST).meanMicros()));
        StreamResult own = result.streams().get(address.stream());
        KernelResult kernel = own.kernels().get(address.kernel());
        double latencyUs = requireNonNull(latenciesUs.remove(own.name()));
        return new Trial(
                kernel.spec().largest(),
                set,
                kernel.timeUs(),
                latencyUs,
                kernel.bottleneck().bound(),
                latenciesUs);
    }
}
