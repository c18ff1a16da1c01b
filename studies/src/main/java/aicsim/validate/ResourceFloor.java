package aicsim.validate;

import aicsim.hardware.aicore.PipeKind;
import aicsim.hardware.chip.L2Sharing;
import aicsim.hardware.memory.Channel;
import aicsim.input.Names;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/**
 * The time that one resource needs for the work that a run gave it, were it never idle. No run is shorter.
 *
 * @param pipes those that use the resource
 */
record ResourceFloor(String resource, double micros, Set<PipeKind> pipes) {
    /** The highest among the resources in the closed form. Those that each core has are taken on the busiest core. */
    static ResourceFloor highest(ObservedRun run) {
        Set<PipeKind> hbmUsers = EnumSet.copyOf(Activity.LOADS);
        if (run.bytes(Channel.HBM_WRITE) > 0) {
            hbmUsers.addAll(Activity.STORES);
        }
        return Collections.max(
                List.of(
                        ofPipe(run, PipeKind.CUBE),
                        ofPipe(run, PipeKind.MTE1),
                        new ResourceFloor("hbm", run.hbmUs(), hbmUsers),
                        ofPort(run, Channel.L2_READ, Activity.LOADS),
                        ofPort(run, Channel.L2_WRITE, Activity.STORES)),
                Comparator.comparingDouble(ResourceFloor::micros));
    }

    static ResourceFloor ofPipe(ObservedRun run, PipeKind pipe) {
        return new ResourceFloor(Names.of(pipe), run.activity().longestBusyUs(pipe), Set.of(pipe));
    }

    private static ResourceFloor ofPort(ObservedRun run, Channel port, Set<PipeKind> pipes) {
        long bytes = run.chip().l2Sharing() == L2Sharing.SLICED
                ? run.activity().mostBytes(pipes) * run.chip().cores()
                : run.activity().bytes(pipes);
        return new ResourceFloor(Names.of(port), (double) bytes / run.bytesPerMicro(port), pipes);
    }
}
