package aicsim.replay;

import aicsim.core.Picos;
import aicsim.hardware.chip.Chip;
import aicsim.hardware.memory.Channel;
import aicsim.hardware.memory.Traffic;

/**
 * How a kernel runs with the chip to itself. It is the yardstick of its work, and of what it asks of its neighbours.
 *
 * @param work its picoseconds after the launch
 * @param bytes over all channels
 * @param pressure the share of HBM's bandwidth that it draws meanwhile
 */
record Solo(double work, double bytes, double pressure, long instructions, double macsPerFlop) {
    static Solo of(Chip chip, Plan plan, StepOutcome alone) {
        double work = (double) Math.max(1, alone.picos() - alone.launchPicos());
        Traffic.Snapshot traffic = alone.traffic();
        double hbmBytes = (double) (traffic.bytes(Channel.HBM_READ) + traffic.bytes(Channel.HBM_WRITE));
        double l2Bytes = (double) (traffic.bytes(Channel.L2_READ) + traffic.bytes(Channel.L2_WRITE));
        return new Solo(
                work,
                Math.max(1, hbmBytes + l2Bytes),
                hbmBytes / work * Picos.PER_SECOND / Channel.HBM_READ.capacity(chip),
                alone.instructions(),
                (double) alone.macs() / Math.max(1, plan.cubeFlops()));
    }
}
