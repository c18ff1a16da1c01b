package aicsim.triage;

import aicsim.hardware.chip.Figure;
import aicsim.input.Fields;
import aicsim.input.KeyValues;
import aicsim.input.Place;
import aicsim.kernel.Carrier;
import aicsim.kernel.KernelKeys;
import aicsim.kernel.TensorSize;
import aicsim.kernel.copy.CopyOp;
import aicsim.profile.ProfiledPipes;
import aicsim.replay.Replay;
import aicsim.result.KernelResult;
import aicsim.scenario.Ops;
import aicsim.scenario.Overrides;
import aicsim.scenario.Scenario;
import aicsim.scenario.ScenarioReader;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What is kept of a kernel's simulation.
 *
 * @param summary the work in a few words
 * @param timeUs with L2 empty, as for the bound and the pipes
 * @param warmUs with its inputs in L2, as far as they fit
 * @param dirtyUs with L2 full of what earlier kernels wrote, which has to go to HBM to make room
 */
public record SimulatedKernel(
        String summary, double timeUs, double warmUs, double dirtyUs, String bound, ProfiledPipes pipes) {
    static SimulatedKernel of(Fields kernel, ScenarioReader reader) {
        ScenarioReader forOp = reader.forOp(Ops.of(kernel));
        Scenario alone = forOp.readKernel(kernel);
        KernelResult cold = Replay.run(alone).firstKernel();
        Fields inL2 = kernel.with(KernelKeys.L2.at(kernel.place(), KernelKeys.L2State.WARM));
        return new SimulatedKernel(
                cold.description().summary(),
                cold.timeUs(),
                Replay.run(forOp.quiet().readKernel(inL2)).firstKernel().timeUs(),
                afterFillingL2(alone, kernel.place(), reader).timeUs(),
                cold.bottleneck().bound(),
                ProfiledPipes.of(cold, alone.chip()));
    }

    /** The scenario has its settings in it already, so that none of them reaches the copy that fills L2. */
    private static KernelResult afterFillingL2(Scenario alone, Place place, ScenarioReader reader) {
        KeyValues fill = KeyValues.of(Ops.OP, Ops.COPY)
                .with(CopyOp.ENGINE, Carrier.DMA)
                .with(TensorSize.BYTES, alone.chip().bytes(Figure.L2_SIZE))
                .with(KernelKeys.BYPASS, Set.of("a"));
        Map<String, Object> document = alone.toPlain();
        document.remove("streams");
        document.put(
                "kernels",
                List.of(fill.toPlain(), alone.streams().get(0).kernels().get(0).toPlain()));
        Scenario both = reader.quiet().with(Overrides.NONE).read(Fields.of(place, document), Path.of(""));
        return Replay.run(both).streams().get(0).kernels().get(1);
    }
}
