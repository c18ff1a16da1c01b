package aicsim.triage;

import static java.util.Objects.requireNonNull;

import aicsim.hardware.chip.Chip;
import aicsim.hardware.chip.Figure;
import aicsim.hardware.memory.L2Legacy;
import aicsim.input.Fields;
import aicsim.kernel.KernelKeys;
import aicsim.op.Ops;
import aicsim.profile.ProfiledPipes;
import aicsim.replay.Replay;
import aicsim.result.KernelResult;
import aicsim.result.TimeRange;
import aicsim.scenario.Scenario;
import aicsim.scenario.ScenarioReader;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What is kept of a kernel's simulations.
 *
 * @param summary the work in a few words
 * @param warmUs with its inputs in L2, as far as they fit
 * @param floorUs what the peaks of Cube, L2 and HBM allow
 * @param bound with L2 empty, like the pipes
 * @param runs by what L2 held at the start
 */
public record SimulatedKernel(
        String summary, double warmUs, double floorUs, String bound, ProfiledPipes pipes, Map<L2Legacy, Timed> runs) {
    private static final double MICROS_PER_SECOND = 1e6;

    /** A time and the end of its range, which is the time itself if the range is unchecked. */
    public record Timed(double timeUs, double highUs) {
        static Timed of(KernelResult result) {
            return new Timed(
                    result.timeUs(), result.range().map(TimeRange::highUs).orElse(result.timeUs()));
        }
    }

    static SimulatedKernel of(Fields kernel, Set<L2Legacy> states, ScenarioReader reader) {
        ScenarioReader forOp = reader.forOp(Ops.of(kernel));
        Scenario alone = forOp.readKernel(kernel);
        KernelResult cold = Replay.run(alone).firstKernel();
        Map<L2Legacy, Timed> runs = new HashMap<>(Map.of(L2Legacy.NONE, Timed.of(cold)));
        Stream.concat(Stream.of(L2Legacy.DIRTY), states.stream())
                .forEach(state -> runs.computeIfAbsent(
                        state, unseen -> Timed.of(Replay.runAfter(state, alone).firstKernel())));
        Fields inL2 = kernel.with(KernelKeys.L2.at(kernel.place(), KernelKeys.L2State.WARM));
        return new SimulatedKernel(
                cold.description().summary(),
                Replay.run(forOp.quiet().readKernel(inL2)).firstKernel().timeUs(),
                floorUs(cold, alone.chip()),
                cold.bottleneck().bound(),
                ProfiledPipes.of(cold, alone.chip()),
                Map.copyOf(runs));
    }

    /** With L2 empty. */
    public double timeUs() {
        return after(L2Legacy.NONE).timeUs;
    }

    /** With L2 full of what earlier kernels wrote, which has to go to HBM to make room. */
    public double dirtyUs() {
        return after(L2Legacy.DIRTY).timeUs;
    }

    /** The mean over calls, of which so many began in each state. */
    Timed meanOver(Map<L2Legacy, Long> calls) {
        double count =
                (double) calls.values().stream().mapToLong(Long::longValue).sum();
        double timeUs = 0;
        double highUs = 0;
        for (Map.Entry<L2Legacy, Long> some : calls.entrySet()) {
            double share = some.getValue().doubleValue() / count;
            timeUs += share * after(some.getKey()).timeUs;
            highUs += share * after(some.getKey()).highUs;
        }
        return new Timed(timeUs, highUs);
    }

    private Timed after(L2Legacy state) {
        return requireNonNull(runs.get(state));
    }

    /** L2 may hold inputs at the start and keep the output at the end, and it reads and writes at once. */
    private static double floorUs(KernelResult kernel, Chip chip) {
        double read = bytes(kernel, "a") + bytes(kernel, "b");
        double written = bytes(kernel, "c");
        double l2 = chip.get(Figure.L2_SIZE);
        double hbmSeconds = (Math.max(0, read - l2) + Math.max(0, written - l2)) / chip.get(Figure.BW_HBM);
        double l2Seconds = Math.max(read, written) / chip.get(Figure.BW_L2);
        double cubeSeconds = kernel.cubeFlops() == 0
                ? 0
                : kernel.cubeFlops() / kernel.description().peakFlops();
        return MICROS_PER_SECOND * Math.max(cubeSeconds, Math.max(hbmSeconds, l2Seconds));
    }

    private static double bytes(KernelResult kernel, String role) {
        return kernel.spec().largest().operands().stream()
                .filter(use -> use.role().equals(role))
                .mapToDouble(use -> (double) use.layout().bytes())
                .sum();
    }
}
