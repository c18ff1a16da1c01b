package aicsim.tune;

import static java.util.Objects.requireNonNull;

import aicsim.kernel.matmul.Matmul;
import aicsim.scenario.Address;
import aicsim.scenario.KernelSpec;
import aicsim.scenario.Scenario;
import aicsim.scenario.StreamSpec;
import aicsim.scenario.Tweaks;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/**
 * What a search found.
 *
 * @param scenario as it was given, which is what {@code given} ran
 * @param best up to five, fastest first; the given kernel competes, and wins a tie
 * @param simulated the trials that ran
 * @param replayed those of them that ran in the whole scenario, if that is more than the kernel
 * @param skipped the changes to the best trials that the budget left untried
 * @param cuts if the tilings of a matmul were searched
 */
public record Tuning(
        Scenario scenario,
        Address address,
        Trial given,
        List<Trial> best,
        int simulated,
        int replayed,
        int skipped,
        Optional<CutCoverage> cuts) {
    /** Repeats of one kernel on a real chip differ by about this share. */
    public static final double NEAR_TIE = 0.02;

    public StreamSpec stream() {
        return scenario.streams().get(address.stream());
    }

    public KernelSpec spec() {
        return stream().kernels().get(address.kernel());
    }

    /** Whether the scenario is more than one execution of the kernel, so that latency and time are two things. */
    public boolean hasCompany() {
        return replayed > 0;
    }

    /** What the row of the given kernel is called. It is the library's only if no key of its tiling was written. */
    public String givenName() {
        Set<String> tiling = given.kernel().description().tiling().keySet();
        return given.kernel() instanceof Matmul
                        && Collections.disjoint(writtenKeys().keySet(), tiling)
                ? "library"
                : "given";
    }

    /** Whether the trial is so close to the best, by the kernel's time, that only the real chip can say which is better. */
    public boolean isNearTie(Trial trial) {
        return trial.latencyUs()
                <= best.get(0).latencyUs() + NEAR_TIE * best.get(0).timeUs();
    }

    /** The given latency over the trial's. */
    public double speedup(Trial trial) {
        return given.latencyUs() / trial.latencyUs();
    }

    /** The trial's latency of another stream, over the given one. */
    public double slowdown(Trial trial, String neighbour) {
        return requireNonNull(trial.neighboursUs().get(neighbour))
                / requireNonNull(given.neighboursUs().get(neighbour));
    }

    /** The kernel's keys as they were given. */
    public Map<String, Object> writtenKeys() {
        return keysAfter(List.of());
    }

    /** The keys of a kernel that replays the trial in place of the given one. A matmul has its whole tiling. */
    public Map<String, Object> keysOf(Trial trial) {
        Map<String, Object> keys = keysAfter(trial.set());
        if (cuts.isPresent()) {
            Map<String, Object> tiling = trial.kernel().description().tiling();
            tiling.forEach((key, chosen) -> keys.put(key, Objects.requireNonNullElse(keys.remove(key), chosen)));
        }
        return keys;
    }

    /** The trial's choices that are not the given kernel's. */
    public Map<String, String> changes(Trial trial) {
        Map<String, String> changes = Tweaks.choicesOf(trial.kernel());
        changes.entrySet().removeAll(Tweaks.choicesOf(given.kernel()).entrySet());
        return changes;
    }

    private Map<String, Object> keysAfter(List<String> set) {
        return new Tweaks(scenario, address, Set.of()).keysAfter(set);
    }
}
