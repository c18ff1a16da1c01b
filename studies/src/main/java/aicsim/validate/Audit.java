package aicsim.validate;

import static aicsim.hardware.memory.Channel.HBM_READ;
import static aicsim.hardware.memory.Channel.HBM_WRITE;
import static aicsim.hardware.memory.Channel.L2_READ;
import static aicsim.hardware.memory.Channel.L2_WRITE;
import static aicsim.validate.Invariant.BYTES;
import static aicsim.validate.Invariant.CAPACITY;
import static aicsim.validate.Invariant.FLOOR;
import static aicsim.validate.Invariant.MACS;
import static aicsim.validate.Invariant.TIME;

import aicsim.core.Picos;
import aicsim.hardware.aicore.PipeKind;
import aicsim.hardware.chip.Figure;
import aicsim.hardware.memory.Channel;
import aicsim.hardware.memory.TensorUse;
import aicsim.input.Names;
import aicsim.kernel.matmul.Matmul;
import aicsim.kernel.matmul.spec.MatmulShape;
import aicsim.kernel.matmul.spec.Side;
import aicsim.result.Decimals;
import aicsim.result.Timeline;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;

/** Checks the {@link Invariant}s of one run. What is expected comes from the shape and the data sheet. */
final class Audit {
    /** Of doubles that were summed in different orders. */
    private static final double ROUNDING = 1e-9;

    /** A transfer ends on a whole picosecond, so at the edge of a bin its last bytes may fall on either side. */
    private static final int EDGE_PICOS = 2;

    private final ObservedRun run;
    private final double timeUs;
    private final List<Violation> violations = new ArrayList<>();

    private Audit(ObservedRun run) {
        this.run = run;
        this.timeUs = run.result().timeUs();
    }

    static List<Violation> of(ObservedRun run) {
        Audit audit = new Audit(run);
        audit.checkTime();
        audit.checkCapacity("HBM", HBM_READ, HBM_WRITE);
        audit.checkCapacity("L2's read port", L2_READ);
        audit.checkCapacity("L2's write port", L2_WRITE);
        if (run.kernel() instanceof Matmul matmul) {
            audit.equal(MACS, "the MACs", run.result().macs(), matmul.shape().flops() / 2);
            audit.checkReads(matmul);
            audit.checkWrites(matmul);
            audit.checkFloors(matmul);
        }
        return List.copyOf(audit.violations);
    }

    private void checkTime() {
        run.result().pipes().forEach((pipe, times) -> {
            String name = Names.of(pipe);
            equal(
                    TIME,
                    "busy, waiting and idle us of " + name,
                    times.busyUs() + times.totalWaitUs() + times.idleUs(),
                    timeUs);
            atLeast(TIME, "the idle us of " + name, times.idleUs(), 0);
            double accounted = run.result().units().stream()
                    .mapToDouble(unit -> unit.busyUs().getOrDefault(pipe, 0.0))
                    .sum();
            equal(
                    TIME,
                    "the busy us of " + name + " on all cores",
                    accounted,
                    run.activity().busyUs(pipe));
        });
        equal(
                TIME,
                "instructions that began on a busy pipe",
                (double) run.activity().overlaps(),
                0);
        atMost(
                TIME,
                "the end of the last instruction in us",
                run.activity().endUs(EnumSet.allOf(PipeKind.class)),
                timeUs);
    }

    private void checkCapacity(String link, Channel... channels) {
        Timeline timeline = run.timeline();
        double highest = 0;
        for (int bin = 0; bin < timeline.bins(); bin++) {
            double picos = (double) (timeline.edgePicos(bin + 1) - timeline.edgePicos(bin));
            double rate = 0;
            for (Channel channel : channels) {
                rate += picos == 0 ? 0 : timeline.bytesPerSecond(channel, bin);
            }
            highest = Math.max(highest, rate * picos / (picos + EDGE_PICOS));
        }
        atMost(CAPACITY, "the bytes per second of " + link, highest, channels[0].capacity(run.chip()));
    }

    private void checkReads(Matmul matmul) {
        double inputs = 0;
        double onlyInHbm = 0;
        for (Side side : Side.values()) {
            TensorUse use = operand(matmul, side.role());
            double bytes = matmul.shape().bytesRead(side);
            inputs += bytes;
            // A named tensor may be another operand too, which brings it into L2.
            onlyInHbm += use.caching() == TensorUse.Caching.WARM || use.name().isPresent() ? 0 : bytes;
        }
        equal(BYTES, "bytes read from L2", run.bytes(L2_READ), (double)
                run.activity().bytes(Activity.LOADS));
        atLeast(BYTES, "bytes read from L2", run.bytes(L2_READ), inputs);
        atLeast(BYTES, "bytes read from HBM", run.bytes(HBM_READ), onlyInHbm);
    }

    private void checkWrites(Matmul matmul) {
        MatmulShape shape = matmul.shape();
        double written = run.bytes(L2_WRITE);
        equal(BYTES, "bytes written to L2", written, (double) run.activity().bytes(Activity.STORES));
        atLeast(BYTES, "bytes written to L2", written, shape.outBytes());
        boolean writesOnlyC =
                matmul.operands().stream().allMatch(use -> use.role().matches("[abcd](_scales)?"));
        // Rows of a narrower type are rounded up to whole bytes.
        if (writesOnlyC && shape.outType().bits() >= Byte.SIZE) {
            atMost(BYTES, "bytes written to L2", written, shape.outBytes());
        }
        atMost(BYTES, "bytes written to HBM", run.bytes(HBM_WRITE), written);
        atLeast(
                BYTES,
                "bytes written to HBM",
                run.bytes(HBM_WRITE),
                shape.outBytes() - run.chip().get(Figure.L2_SIZE));
    }

    private void checkFloors(Matmul matmul) {
        double peak = run.chip().cubeFlops(matmul.shape().type())
                * matmul.cores()
                / run.chip().cores();
        double atPeakUs = Picos.toMicros(matmul.shape().flops() / peak * Picos.PER_SECOND);
        atLeast(FLOOR, "the time in us, against Cube's peak", timeUs, atPeakUs);
        ResourceFloor floor = ResourceFloor.highest(run);
        atLeast(FLOOR, "the time in us, against " + floor.resource(), timeUs, floor.micros());
    }

    private static TensorUse operand(Matmul matmul, String role) {
        return matmul.operands().stream()
                .filter(use -> use.role().equals(role))
                .findFirst()
                .orElseThrow();
    }

    private void equal(Invariant invariant, String what, double found, double expected) {
        require(Math.abs(found - expected) <= ROUNDING * expected, invariant, what, found, "not", expected);
    }

    private void atLeast(Invariant invariant, String what, double found, double least) {
        require(found >= least * (1 - ROUNDING), invariant, what, found, "below", least);
    }

    private void atMost(Invariant invariant, String what, double found, double most) {
        require(found <= most * (1 + ROUNDING), invariant, what, found, "above", most);
    }

    private void require(boolean holds, Invariant invariant, String what, double found, String relation, double limit) {
        if (!holds) {
            violations.add(new Violation(
                    invariant, what + ": " + Decimals.plain(found) + ", " + relation + " " + Decimals.plain(limit)));
        }
    }
}
