package aicsim.replay.skip;

import aicsim.hardware.aicore.PipeKind;
import aicsim.hardware.memory.Channel;
import aicsim.hardware.memory.Traffic;
import java.util.List;

/** What some rounds took on one core, while all the others ran too. */
record Sample(double work, double picos, Traffic.Snapshot traffic) {
    static final Sample EMPTY = new Sample(0, 0, new Traffic(PipeKind.ALL.size()).snapshot());

    /** The mean core, from what each has measured: its own work and time, and all cores' traffic in that time. */
    static Sample of(List<Sample> cores) {
        Sample sum = cores.stream().reduce(EMPTY, Sample::plus);
        double share = 1.0 / Math.max(1, cores.size());
        return new Sample(sum.work * share, sum.picos * share, sum.traffic.scaled(share * share, share * share));
    }

    Sample plus(Sample other) {
        Traffic sum = new Traffic(PipeKind.ALL.size());
        sum.add(traffic);
        sum.add(other.traffic);
        return new Sample(work + other.work, picos + other.picos, sum.snapshot());
    }

    boolean isEmpty() {
        return picos == 0;
    }

    double picosPerWork() {
        return picos / work;
    }

    double hbmBytesPerWork() {
        return ((double) traffic.bytes(Channel.HBM_READ) + (double) traffic.bytes(Channel.HBM_WRITE)) / work;
    }

    Traffic.Snapshot trafficOf(double otherWork) {
        return traffic.scaled(otherWork / work, otherWork / work);
    }
}
