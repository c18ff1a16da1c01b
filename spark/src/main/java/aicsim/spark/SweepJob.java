package aicsim.spark;

import aicsim.input.InputException;
import aicsim.scenario.Overrides;
import aicsim.scenario.ScenarioReader;
import aicsim.sweep.Sweep;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * All that goes to an executor: where the input is, and not the cases. Each executor opens the sweep once for itself,
 * and makes sure that it sees what the driver saw.
 *
 * @param file as an absolute path on the driver
 */
record SweepJob(String file, List<String> settings, double maxInstructions, String fingerprint)
        implements Serializable {
    private static final Map<SweepJob, Sweep> OPENED = new ConcurrentHashMap<>();

    static SweepJob of(Path file, List<String> settings, double maxInstructions, Sweep sweep) {
        return new SweepJob(
                file.toAbsolutePath().toString(), List.copyOf(settings), maxInstructions, sweep.fingerprint());
    }

    static Sweep open(Path file, List<String> settings, double maxInstructions) {
        return Sweep.open(file, new ScenarioReader(Overrides.parse(settings), maxInstructions));
    }

    /** The sweep, as this process reads it. */
    Sweep here() {
        return OPENED.computeIfAbsent(this, SweepJob::openChecked);
    }

    private Sweep openChecked() {
        // Without a shared file system, spark-submit --files has put a copy in the working directory.
        Path shared = Path.of(file);
        Sweep sweep = open(Files.exists(shared) ? shared : shared.getFileName(), settings, maxInstructions);
        if (!sweep.fingerprint().equals(fingerprint)) {
            throw new InputException(
                    file + ": an executor reads this, or a file that it names, differently from the driver");
        }
        return sweep;
    }
}
