package aicsim.kernel.copy;

import static aicsim.kernel.copy.CopyOp.ENGINE;
import static aicsim.kernel.copy.CopyOp.RATE;
import static aicsim.kernel.copy.CopyOp.TO;

import aicsim.hardware.aicore.Engines;
import aicsim.hardware.chip.Chip;
import aicsim.hardware.chip.Figure;
import aicsim.input.Fields;
import aicsim.input.Quantity;
import aicsim.kernel.Carrier;
import aicsim.kernel.KernelKeys;
import java.util.OptionalDouble;
import java.util.stream.Stream;

/**
 * Where a copy goes, and what takes it there.
 *
 * @param bytesPerSecond the rate of the DMA engine; empty if the cores do the work
 */
public record Route(Destination to, OptionalDouble bytesPerSecond) {
    /** Only a copy to global memory writes anything. */
    public enum Destination {
        GM,
        L2,
        UB,
        L1
    }

    static Route read(Fields keys, Chip chip) {
        Destination to = keys.read(TO);
        Carrier carrier = keys.get(ENGINE).orElse(keys.has(RATE) || to == Destination.L2 ? Carrier.DMA : Carrier.CORES);
        if (carrier == Carrier.CORES) {
            if (keys.has(RATE)) {
                throw keys.error(RATE, "only the DMA engine has a rate; the cores go as fast as L2 and HBM let them");
            }
            return new Route(to, OptionalDouble.empty());
        }
        if (to == Destination.UB || to == Destination.L1) {
            throw keys.error(TO, "the DMA engine cannot reach a core's " + to + "; it copies to gm or l2");
        }
        double rate = keys.get(RATE).orElse(chip.get(Figure.BW_HBM));

        return new Route(to, OptionalDouble.of(rate));
    }

    /** Sets aside the keys for units and buffers that this route does not pass. */
    void setAsideIdleKeys(Fields keys) {
        if (engines() == Engines.NONE) {
            Stream.of(KernelKeys.CORES, KernelKeys.VECTOR_CORES, CopyOp.UB_BUFFERS, CopyOp.ACCESS)
                    .forEach(key -> keys.setAside(key, "on a copy by the DMA engine, which takes no core"));
        } else if (engines() == Engines.CUBE) {
            Stream.of(KernelKeys.VECTOR_CORES, CopyOp.UB_BUFFERS)
                    .forEach(key -> keys.setAside(key, "on a copy to l1, which the cube cores load"));
        } else if (!writes()) {
            keys.setAside(CopyOp.UB_BUFFERS, "on a copy that only reads, since no load waits for a slot");
        }
    }

    boolean writes() {
        return to == Destination.GM;
    }

    Engines engines() {
        if (bytesPerSecond.isPresent()) {
            return Engines.NONE;
        }
        return to == Destination.L1 ? Engines.CUBE : Engines.VECTOR;
    }

    /** The buffer that a core's tiles land in. */
    Figure buffer() {
        return to == Destination.L1 ? Figure.L1_SIZE : Figure.UB_SIZE;
    }

    String reason() {
        return switch (engines()) {
            case NONE -> "a DMA engine at up to " + Quantity.BANDWIDTH.format(bytesPerSecond.orElseThrow());
            case CUBE -> "the cube cores load tiles back to back";
            case VECTOR, BOTH ->
                writes() ? "the vector cores pass tiles through UB" : "the vector cores load tiles back to back";
        };
    }
}
