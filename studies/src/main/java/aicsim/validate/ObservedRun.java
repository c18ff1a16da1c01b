package aicsim.validate;

import aicsim.hardware.chip.Chip;
import aicsim.hardware.memory.Channel;
import aicsim.kernel.Kernel;
import aicsim.replay.Probes;
import aicsim.replay.Replay;
import aicsim.result.KernelResult;
import aicsim.result.Result;
import aicsim.result.Timeline;
import aicsim.result.Window;
import aicsim.scenario.Scenario;

/** All that was seen of one execution of one kernel, alone on its chip. */
record ObservedRun(Chip chip, Kernel kernel, KernelResult result, Timeline timeline, Activity activity) {
    private static final Window TRAFFIC = Window.wholeRun(32);
    private static final double MICROS_PER_SECOND = 1e6;

    static ObservedRun of(Scenario scenario) {
        Activity activity = new Activity();
        Result run = Replay.run(scenario, Probes.NONE.with(activity).with(TRAFFIC));
        KernelResult result = run.firstKernel();
        return new ObservedRun(scenario.chip(), result.spec().largest(), result, run.timeline(TRAFFIC), activity);
    }

    double bytes(Channel channel) {
        return result.bytes(channel);
    }

    /** The whole chip's, by the data sheet. */
    double bytesPerMicro(Channel channel) {
        return channel.capacity(chip) / MICROS_PER_SECOND;
    }

    /** How long HBM needs for its reads and writes together. */
    double hbmUs() {
        return (bytes(Channel.HBM_READ) + bytes(Channel.HBM_WRITE)) / bytesPerMicro(Channel.HBM_READ);
    }
}
