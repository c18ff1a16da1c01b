package aicsim.cli.text;

import aicsim.hardware.aicore.PipeKind;
import aicsim.input.Names;
import aicsim.profile.KernelProfile;
import aicsim.profile.KernelProfile.Busy;
import aicsim.result.Decimals;
import aicsim.result.KernelResult;
import aicsim.triage.PipeComparison;
import java.util.Map;
import java.util.Optional;

/** The profile of one kernel beside its simulation, for a person. */
public final class PipeComparisonText {
    private PipeComparisonText() {}

    public static String of(PipeComparison comparison) {
        KernelProfile measured = comparison.measured();
        KernelResult simulated = comparison.simulated();
        TextTable table = new TextTable("lrrrr", "us", "measured", "simulated", "difference", "on the busiest core");
        add(table, "kernel", measured.durationUs(), Optional.of(simulated.timeUs()), "");
        add(
                table,
                "longest core",
                Optional.of(measured.longestCoreUs()),
                Optional.of(comparison.simulatedLongestCoreUs()),
                "");
        Map<PipeKind, Busy> simulatedPipes = comparison.simulatedPipes();
        for (PipeKind pipe : PipeKind.ALL) {
            Optional<Busy> real = Optional.ofNullable(measured.pipes().get(pipe));
            Optional<Busy> ours = Optional.ofNullable(simulatedPipes.get(pipe));
            if (real.isPresent() || ours.isPresent()) {
                add(
                        table,
                        Names.of(pipe),
                        real.map(Busy::meanUs),
                        ours.map(Busy::meanUs),
                        cell(real.map(Busy::mostUs)) + " / " + cell(ours.map(Busy::mostUs)));
            }
        }
        return Text.printable(
                        measured.file() + " beside " + simulated.description().summary() + " on "
                                + comparison.chip().name())
                + "\nMeasured on " + Text.count(measured.blocks(), "block") + ", simulated on "
                + comparison.simulatedBlocks()
                + "; the simulation's bound is " + simulated.bottleneck().bound() + "\n\n" + table
                + Text.paragraph("A pipe's time is a mean over the cores. The difference is measured less simulated.");
    }

    private static void add(
            TextTable table, String name, Optional<Double> measuredUs, Optional<Double> simulatedUs, String most) {
        table.add(
                name,
                cell(measuredUs),
                cell(simulatedUs),
                cell(measuredUs.flatMap(real -> simulatedUs.map(ours -> real - ours))),
                most);
    }

    private static String cell(Optional<Double> timeUs) {
        return timeUs.map(Decimals::micros).orElse("-");
    }
}
