package aicsim.hardware.memory;

import aicsim.core.Picos;
import aicsim.hardware.chip.Chip;
import aicsim.hardware.chip.Constant;

/** What a transfer costs beyond its bytes. Under ideal timing, nothing. */
final class TransferCosts {
    private final int requestBytes;
    private final double portRowBytes;
    private final double hbmRowBytes;
    private final double unalignedLoadRowBytes;
    private final double unalignedStoreRowBytes;
    private final double missPicosPerByte;
    private final long latency;
    private final long missLatency;

    TransferCosts(Chip chip) {
        requestBytes = chip.family().requestBytes();
        portRowBytes = chip.get(Constant.PORT_ROW_BYTES);
        hbmRowBytes = chip.get(Constant.HBM_ROW_BYTES);
        unalignedLoadRowBytes = chip.get(Constant.UNALIGNED_LOAD_ROW_BYTES);
        unalignedStoreRowBytes = chip.get(Constant.UNALIGNED_STORE_ROW_BYTES);
        missPicosPerByte = Picos.PER_SECOND / chip.get(Constant.BW_CORE_MISS);
        latency = chip.picos(Constant.L2_LATENCY_CYCLES);
        missLatency = chip.picos(Constant.MISS_LATENCY_CYCLES);
    }

    /** Port time, in bytes, that the region's rows add to a load. */
    double loadRowCost(Region region) {
        return (double) region.stridedRows() * (portRowBytes + (isAligned(region) ? 0 : unalignedLoadRowBytes));
    }

    /** The same for a store. MTE3 packs rows into whole requests; Fixpipe does not. */
    double storeRowCost(Region region, Mover.Kind mover) {
        return mover != Mover.Kind.CUBE || isAligned(region)
                ? 0
                : (double) region.stridedRows() * unalignedStoreRowBytes;
    }

    /** HBM time, in bytes, to fetch so much of the region. */
    double fetchCost(Region region, long fetchedBytes) {
        return (double) fetchedBytes * (region.stridedRows() == 0 ? 1 : 1 + hbmRowBytes / (double) region.rowBytes());
    }

    /** The least time in which one engine can fetch so much. */
    double fetchPicos(long fetchedBytes) {
        return (double) fetchedBytes * missPicosPerByte;
    }

    long latency(boolean missed) {
        return missed ? latency + missLatency : latency;
    }

    private boolean isAligned(Region region) {
        return (region.pitch() & (requestBytes - 1)) == 0;
    }
}
