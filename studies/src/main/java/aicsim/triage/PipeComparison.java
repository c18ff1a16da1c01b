package aicsim.triage;

import aicsim.hardware.aicore.PipeKind;
import aicsim.hardware.chip.Chip;
import aicsim.hardware.chip.Figure;
import aicsim.input.InputException;
import aicsim.input.Names;
import aicsim.input.Quantity;
import aicsim.profile.KernelProfile;
import aicsim.profile.ProfiledPipes;
import aicsim.profile.Task;
import aicsim.replay.Replay;
import aicsim.result.KernelResult;
import aicsim.result.UnitTimes;
import aicsim.scenario.KernelSpec;
import aicsim.scenario.Scenario;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** The profile of one kernel, beside that kernel of a scenario. */
public record PipeComparison(KernelProfile measured, Chip chip, KernelResult simulated) {
    /** Cycles and times are rounded. */
    private static final double CLOCK_TOLERANCE = 0.005;

    /** Of several kernels, the one that is named as in the profile is taken. */
    public static PipeComparison of(KernelProfile measured, Scenario scenario) {
        List<KernelSpec> kernels = scenario.streams().stream()
                .flatMap(stream -> stream.kernels().stream())
                .toList();
        int index = kernels.size() == 1
                ? 0
                : kernels.stream().map(KernelSpec::name).toList().indexOf(measured.name());
        if (index < 0) {
            throw new InputException(measured.file() + " is of one kernel, but the scenario has " + kernels.size()
                    + (measured.name().isEmpty() ? "" : "; name the one to compare " + Names.quote(measured.name())));
        }
        return new PipeComparison(
                measured, scenario.chip(), Replay.run(scenario).kernels().get(index));
    }

    public int simulatedBlocks() {
        return ProfiledPipes.of(simulated, chip).blocks();
    }

    public double simulatedLongestCoreUs() {
        return simulated.units().stream().mapToDouble(UnitTimes::activeUs).max().orElse(0);
    }

    /** Of the pipes that worked. The means are over as many blocks as were measured, idle ones included. */
    public Map<PipeKind, KernelProfile.Busy> simulatedPipes() {
        Map<PipeKind, KernelProfile.Busy> pipes = new EnumMap<>(PipeKind.class);
        ProfiledPipes.of(simulated, chip)
                .over(Integer.toString(measured.blocks()))
                .forEach((pipe, meanUs) -> pipes.put(
                        pipe,
                        new KernelProfile.Busy(
                                meanUs,
                                simulated.units().stream()
                                        .mapToDouble(unit -> unit.profiledUs(pipe))
                                        .max()
                                        .orElse(0))));
        pipes.keySet().retainAll(Task.PIPES);
        return pipes;
    }

    public List<String> warnings() {
        double own = chip.get(Figure.FREQUENCY);
        return measured
                .clockHz()
                .filter(hertz -> Math.abs(hertz / own - 1) > CLOCK_TOLERANCE)
                .map(hertz -> Math.round(hertz / 1e6))
                .map(megahertz ->
                        "the profile was taken at " + Quantity.FREQUENCY.format((double) megahertz * 1e6) + ", but "
                                + chip.name() + " runs at " + Quantity.FREQUENCY.format(own)
                                + "; to compare like with like, add --set chip.frequency=" + megahertz + "MHz")
                .stream()
                .toList();
    }
}
