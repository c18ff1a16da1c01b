package aicsim.replay;

import aicsim.core.pipe.Execution;
import aicsim.core.pipe.PipeAccount;
import aicsim.hardware.aicore.Launch;
import aicsim.hardware.aicore.PipeKind;

/** One finished execution of a kernel. Times are picoseconds. */
record KernelRun(Plan plan, Launch launch, Execution execution, long coreWait, long launchTime, long time) {
    long instructions() {
        long instructions = 0;
        for (int unit = 0; unit < launch.processors().size(); unit++) {
            for (int pipe = 0; pipe < PipeKind.ALL.size(); pipe++) {
                instructions += execution
                        .account(unit, pipe)
                        .map(PipeAccount::instructions)
                        .orElse(0L);
            }
        }
        return instructions;
    }
}
