package aicsim.triage;

import aicsim.hardware.aicore.PipeKind;
import aicsim.hardware.aicore.Unit;
import aicsim.input.Fields;
import aicsim.input.Value;
import aicsim.profile.Task;
import aicsim.replay.Replay;
import aicsim.result.KernelResult;
import aicsim.scenario.Ops;
import aicsim.scenario.ScenarioReader;
import java.util.EnumMap;
import java.util.Map;

/**
 * What is kept of a kernel's simulation.
 *
 * @param summary the work in a few words
 * @param timeUs with its inputs in HBM, as for all the other figures but {@code warmUs}
 * @param warmUs with its inputs in L2, as far as they fit
 * @param blocks the cores that it used, as the profiler counts them: cube cores or, if there are none, vector cores
 * @param pipeUs busy times, as means over the cores used; only those of pipes that worked
 */
public record Simulated(
        String summary, double timeUs, double warmUs, String bound, int blocks, Map<PipeKind, Double> pipeUs) {
    static Simulated of(Fields kernel, ScenarioReader reader) {
        ScenarioReader forOp = reader.with(reader.overrides().acceptedBy(Ops.of(kernel)));
        KernelResult cold = Replay.run(forOp.readKernel(kernel)).firstKernel();
        Fields inL2 = kernel.with(Value.text(kernel.place(), "l2", "warm"));
        Map<PipeKind, Double> pipeUs = new EnumMap<>(PipeKind.class);
        for (PipeKind pipe : Task.PIPES) {
            if (cold.pipe(pipe).busyUs() > 0) {
                pipeUs.put(pipe, cold.pipe(pipe).busyUs());
            }
        }
        return new Simulated(
                cold.description().summary(),
                cold.timeUs(),
                Replay.run(forOp.readKernel(inL2)).firstKernel().timeUs(),
                cold.bottleneck().bound(),
                blocks(cold),
                pipeUs);
    }

    private static int blocks(KernelResult kernel) {
        long cubeCores = kernel.units().stream()
                .filter(times -> times.unit().kind() == Unit.Kind.CUBE)
                .count();
        return cubeCores > 0 ? (int) cubeCores : kernel.units().size();
    }
}
