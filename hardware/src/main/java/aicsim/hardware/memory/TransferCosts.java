package aicsim.hardware.memory;

import aicsim.core.Picos;
import aicsim.hardware.chip.Chip;
import aicsim.hardware.chip.Constant;

/** What a transfer costs beyond its bytes. Under ideal timing, nothing. */
final class TransferCosts {
    /** Rows this far apart, or a multiple of it, all fall on one bank. */
    private static final int ALIASING_PITCH = 32 << 10;

    /** Rows that lie closer together than this meet on a channel of HBM less often, in proportion. */
    private static final double SCATTERED_PITCH = 16 << 10;

    private final int requestBytes;
    private final int alignmentBytes;
    private final double portRowBytes;
    private final double aliasedRowBytes;
    private final double missRowShare;
    private final double hbmRowBytes;
    private final double unevenPitchCost;
    private final double refetchShare;
    private final double splitLineCost;
    private final double unalignedStoreRowBytes;
    private final double hbmWriteCost;
    private final double missPicosPerByte;
    private final double sharedMissPicosPerByte;
    private final double leastPicos;
    private final long latency;
    private final long missLatency;

    TransferCosts(Chip chip) {
        requestBytes = (int) chip.get(Constant.REQUEST_BYTES);
        alignmentBytes = chip.family().alignmentBytes();
        portRowBytes = chip.get(Constant.PORT_ROW_BYTES);
        aliasedRowBytes = chip.get(Constant.ALIASED_ROW_BYTES);
        missRowShare = chip.get(Constant.MISS_ROW_SHARE);
        hbmRowBytes = chip.get(Constant.HBM_ROW_BYTES);
        unevenPitchCost = chip.get(Constant.UNEVEN_PITCH_COST);
        refetchShare = chip.get(Constant.REFETCH_SHARE);
        splitLineCost = chip.get(Constant.SPLIT_LINE_COST);
        unalignedStoreRowBytes = chip.get(Constant.UNALIGNED_STORE_ROW_BYTES);
        hbmWriteCost = 1 / chip.get(Constant.HBM_WRITE_EFFICIENCY);
        missPicosPerByte = Picos.PER_SECOND / chip.get(Constant.BW_CORE_MISS);
        sharedMissPicosPerByte = Picos.PER_SECOND / chip.get(Constant.BW_SHARED_MISS);
        leastPicos = (double) chip.picos(Constant.TRANSFER_CYCLES);
        latency = chip.picos(Constant.L2_LATENCY_CYCLES);
        missLatency = chip.picos(Constant.MISS_LATENCY_CYCLES);
    }

    /** Port time, in bytes, that the region's rows add to a load. */
    double loadRowCost(Region region, Mover.Kind mover) {
        if (!region.isStrided()) {
            // On the way to L1 each row is rearranged into Cube's blocks, even where the rows adjoin.
            return mover == Mover.Kind.CUBE && !region.isBlocked() ? (double) region.rows() * portRowBytes : 0;
        }
        double padding = (double) (region.touchedBytesPerRow(requestBytes) - region.rowBytes());
        double aliasing = isMultiple(region.pitch(), ALIASING_PITCH) ? aliasedRowBytes : 0;
        return (double) region.rows() * (portRowBytes + aliasing + Math.max(padding, splitCost(region)));
    }

    /** The same for a store. MTE3 packs rows into whole requests; Fixpipe does not. */
    double storeRowCost(Region region, Mover.Kind mover) {
        boolean slow = mover == Mover.Kind.CUBE && region.isStrided() && !isMultiple(region.pitch(), alignmentBytes);
        return slow ? (double) region.rows() * unalignedStoreRowBytes : 0;
    }

    /** HBM time, in bytes, to fetch so much of the region, to be the second to miss on so much, and to write so much. */
    double hbmCost(Region region, long fetchedBytes, long missedAgainBytes, long writtenBytes) {
        double read = (double) fetchedBytes + refetchShare * (double) missedAgainBytes;
        double perReadByte = read > 0 && region.isStrided() ? stridedFetchCost(region) : 1;
        return read * perReadByte + (double) writtenBytes * hbmWriteCost;
    }

    /**
     * The least time that its engine needs for a transfer. An engine has only so many requests in flight, so misses come
     * at a limited rate, and some of the cost of rows counts against that too.
     */
    double leastPicos(Region region, long fetchedBytes, double rowCost) {
        return leastPicos(region, fetchedBytes, rowCost, missPicosPerByte);
    }

    /** The same once other engines have their requests in flight for the same data. */
    double leastPicosIfShared(Region region, long fetchedBytes, double rowCost) {
        return leastPicos(region, fetchedBytes, rowCost, sharedMissPicosPerByte);
    }

    private double leastPicos(Region region, long fetchedBytes, double rowCost, double picosPerFetchedByte) {
        if (fetchedBytes == 0) {
            return leastPicos;
        }
        double slowdown = 1 + missRowShare * rowCost / (double) region.bytes();
        return Math.max(leastPicos, (double) fetchedBytes * picosPerFetchedByte * slowdown);
    }

    long latency(boolean missed) {
        return missed ? latency + missLatency : latency;
    }

    /** A short row takes a whole request, which rows share only if they lie that close together. */
    private double stridedFetchCost(Region region) {
        double perRow = (double) Math.max(region.rowBytes(), requestBytes)
                + hbmRowBytes
                + splitCost(region)
                + unevenCost(region);
        double share = region.pitch() < requestBytes ? (double) region.pitch() / requestBytes : 1;
        return perRow * share / (double) region.rowBytes();
    }

    /** Addresses are spread over HBM's channels so that steps of a power of two take each in turn. Other steps collide. */
    private double unevenCost(Region region) {
        long pitch = region.pitch();
        double scatter = Long.bitCount(pitch) == 1 ? 0 : Math.min(1, (double) pitch / SCATTERED_PITCH);
        return unevenPitchCost * scatter * (double) Math.min(region.rowBytes(), L2Cache.LINE_BYTES);
    }

    /** For one row: the lines that it touches beyond its own length, or beyond one line if it is shorter. */
    private double splitCost(Region region) {
        long needed = Math.max(region.rowBytes(), L2Cache.LINE_BYTES);
        return splitLineCost * (double) (region.touchedBytesPerRow(L2Cache.LINE_BYTES) - needed);
    }

    private static boolean isMultiple(long bytes, int powerOfTwo) {
        return (bytes & (powerOfTwo - 1)) == 0;
    }
}
