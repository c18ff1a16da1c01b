package aicsim.triage;

import aicsim.hardware.aicore.PipeKind;
import aicsim.input.Names;
import aicsim.profile.Task;
import aicsim.profile.TaskKernel;
import aicsim.result.Decimals;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;

/**
 * What a kernel's measured time is probably owed to.
 *
 * @param cause a word, or a pipe's name
 * @param reason the evidence, in running text
 */
public record Diagnosis(String cause, String reason) {
    static Diagnosis of(Finding finding) {
        Task measured = finding.measured();
        SimulatedKernel simulated = finding.simulated();
        if (finding.isInferred()) {
            return new Diagnosis("inferred", "its work is inferred from its own times, so it cannot be judged");
        }
        if (finding.isImpossible()) {
            return new Diagnosis(
                    "impossible",
                    "the chip needs at least " + Decimals.micros(simulated.floorUs())
                            + " us for this work, so a shape is only a capacity, or the chip is another");
        }
        if (measured.durationUs() <= finding.inStep().highUs()) {
            return new Diagnosis("none", "it is not above its range");
        }
        if (measured.kernel().isExchange()) {
            return new Diagnosis("ranks", "an exchange waits for the slowest rank");
        }
        if (finding.minUs() <= finding.inStep().timeUs()) {
            return new Diagnosis(
                    "some_calls",
                    "its fastest call is as fast as simulated, so the others met more work or a neighbour");
        }
        if (measured.kernel().basis() == TaskKernel.Basis.TRAFFIC) {
            return new Diagnosis("arithmetic", "only its traffic is simulated");
        }
        if (measured.durationUs() <= simulated.dirtyUs()) {
            return new Diagnosis("l2", "writing earlier output back from L2 can take that long");
        }
        return ofCores(finding).orElseGet(() -> ofPipes(finding));
    }

    /** Too few cores explain it if, spread over those of the simulation, it would lie in its range. */
    private static Optional<Diagnosis> ofCores(Finding finding) {
        int blocks = finding.simulated().pipes().blocks();
        return Optional.of(finding.measured().blockDim())
                .filter(written -> written.matches("[1-9][0-9]{0,8}"))
                .map(Integer::valueOf)
                .filter(launched -> finding.measured().durationUs() * launched / blocks
                        <= finding.inStep().highUs())
                .map(launched ->
                        new Diagnosis("cores", "it ran on " + launched + " cores, and the simulation on " + blocks));
    }

    /** The busiest pipe explains it if its own excess is at least half of the kernel's. */
    private static Diagnosis ofPipes(Finding finding) {
        Task measured = finding.measured();
        return measured.pipeUs().entrySet().stream()
                .max(Comparator.comparingDouble(Map.Entry::getValue))
                .map(busiest -> {
                    PipeKind pipe = busiest.getKey();
                    double simulatedUs = finding.simulatedPipeUs().getOrDefault(pipe, 0.0);
                    String times = Names.of(pipe) + ", works for " + Decimals.micros(busiest.getValue())
                            + " us against " + Decimals.micros(simulatedUs) + " simulated";
                    return 2 * (busiest.getValue() - simulatedUs)
                                    >= measured.durationUs() - finding.inStep().timeUs()
                            ? new Diagnosis(Names.of(pipe), "its busiest pipe, " + times)
                            : new Diagnosis("overlap", "its pipes take turns or wait: the busiest, " + times);
                })
                .orElse(new Diagnosis("unknown", "L2 does not explain it, and its rows have no pipe times"));
    }
}
