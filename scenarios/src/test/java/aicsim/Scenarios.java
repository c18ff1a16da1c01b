package aicsim;

import aicsim.input.Documents;
import aicsim.replay.Probes;
import aicsim.replay.Replay;
import aicsim.result.KernelResult;
import aicsim.result.Result;
import aicsim.scenario.Overrides;
import aicsim.scenario.Scenario;
import aicsim.scenario.ScenarioReader;
import aicsim.study.Contention;
import java.nio.file.Path;
import java.util.List;

/** Short ways for tests to get a scenario or its result from YAML. */
public final class Scenarios {
    private Scenarios() {}

    public static Scenario read(String yaml, String... settings) {
        return new ScenarioReader(Overrides.parse(List.of(settings)))
                .read(Documents.yaml("test.yaml", yaml).asFields(), Path.of(""));
    }

    public static Result run(String yaml, String... settings) {
        return Contention.study(read(yaml, settings), Probes.NONE);
    }

    /** One kernel, given as the inside of a YAML mapping; on Ascend950DT in ideal timing unless the settings differ. */
    public static Scenario ofKernel(String keys, String... settings) {
        return read("{chip: Ascend950DT, timing: ideal, kernels: [{" + keys + "}]}", settings);
    }

    public static KernelResult kernel(String keys, String... settings) {
        return Replay.run(ofKernel(keys, settings)).firstKernel();
    }
}
