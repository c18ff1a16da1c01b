package aicsim.hardware.memory;

import static java.util.Objects.requireNonNull;

import aicsim.core.Picos;
import aicsim.core.link.Flow;
import aicsim.core.pipe.Operation.Completion;
import org.jspecify.annotations.Nullable;

/**
 * One load or store. When it begins it looks up L2's contents, and then is one flow over its core's share of a port
 * and, for what it fetches and what it evicts, over HBM.
 */
final class Transfer extends Flow implements Tensor.CellVisitor {
    private final Mover mover;
    private final Region region;
    private final boolean isStore;

    private @Nullable Completion completion;
    private @Nullable Fetch ownFetch;
    private long hbmReadBytes;
    private long hbmWriteBytes;
    private long missedAgainBytes;
    private long begunAt;
    private long deliveredAt;

    /** For how long its stream's limit on HBM has set its rate. */
    private long picosAtLimit;

    /** Its own flow, and each fetch by another transfer that it has to wait for. */
    private int pending = 1;

    Transfer(Mover mover, Region region, boolean isStore) {
        this.mover = mover;
        this.region = region;
        this.isStore = isStore;
    }

    void begin(Completion whenDone) {
        MemorySystem memory = mover.memory();
        completion = whenDone;
        begunAt = memory.now();
        lookUp();
        route(memory);
        count(mover.traffic());
        memory.network.start(this);
    }

    void rehearse(int times) {
        lookUp();
        count(mover.traffic());
        mover.traffic().count(isStore ? Channel.L2_WRITE : Channel.L2_READ, (times - 1) * portBytes());
        if (ownFetch != null) {
            ownFetch.arrive(mover.memory().now());
        }
    }

    private void lookUp() {
        if (isStore || !region.bypassesL2()) {
            region.view().tensor().visit(region, this);
        }
        if (region.bypassesL2() && isStore) {
            hbmWriteBytes = region.bytes();
        } else if (region.bypassesL2()) {
            hbmReadBytes = region.bytes();
        }
    }

    @Override
    public void visit(long cell, long cellBytes, long touchedBytes) {
        L2Cache l2 = mover.memory().l2;
        if (!isStore) {
            l2.read(cell, cellBytes, this);
        } else if (region.bypassesL2()) {
            l2.invalidate(cell);
        } else {
            l2.write(cell, cellBytes, touchedBytes, this);
        }
    }

    private void route(MemorySystem memory) {
        TransferCosts costs = memory.costs;
        double bytes = (double) region.bytes();
        if (mover.kind() == Mover.Kind.DMA) {
            takeAtLeast(bytes * Picos.PER_SECOND / mover.maxBytesPerSecond());
            mover.route().cross(this, memory, bytes);
        } else if (isStore) {
            memory.writePort.route(this, mover.core(), bytes, costs.storeRowCost(region, mover.kind()));
            takeAtLeast(costs.leastPicos(region, 0, 0));
        } else {
            double rowCost = costs.loadRowCost(region, mover.kind());
            memory.readPort.route(this, mover.core(), bytes, rowCost);
            takeAtLeast(costs.leastPicos(region, hbmReadBytes, rowCost));
        }
        cross(memory.hbm, costs.hbmCost(region, hbmReadBytes, missedAgainBytes, hbmWriteBytes), memory.hbmWeight());
        if (memory.hbmLimit != null) {
            cross(memory.hbmLimit, (double) (hbmReadBytes + hbmWriteBytes));
        }
    }

    private void count(Traffic traffic) {
        traffic.count(Channel.HBM_READ, hbmReadBytes);
        traffic.count(Channel.HBM_WRITE, hbmWriteBytes);
        traffic.count(isStore ? Channel.L2_WRITE : Channel.L2_READ, portBytes());
        if (mover.kind() != Mover.Kind.DMA) {
            traffic.countMiss(hbmReadBytes);
        }
    }

    L2Cache.@Nullable Quota quota() {
        return mover.memory().quota;
    }

    /** Takes on the fetch of a cell. */
    Fetch fetch(long cellBytes) {
        hbmReadBytes += cellBytes;
        if (ownFetch == null) {
            ownFetch = new Fetch(this);
        }
        return ownFetch;
    }

    /** Another engine asks for what this one is fetching, so the requests in flight are no longer this one's alone. */
    void joined() {
        MemorySystem memory = mover.memory();
        if (mover.kind() != Mover.Kind.DMA) {
            double rowCost = memory.costs.loadRowCost(region, mover.kind());
            memory.network.ease(this, memory.costs.leastPicosIfShared(region, hbmReadBytes, rowCost));
        }
    }

    void writeBack(long dirtyBytes) {
        hbmWriteBytes += dirtyBytes;
    }

    /** Ends no earlier than another reader's fetch; false if that has arrived already. */
    boolean follow(Fetch fetch, long cellBytes) {
        boolean held = fetch.hold(this);
        pending += held ? 1 : 0;
        missedAgainBytes += fetch.isFirstHeld(this) ? cellBytes : 0;
        return held;
    }

    @Override
    protected void limitedBy(int linkKind, long picos) {
        mover.traffic().countLimit(mover.pipe(), linkKind, picos);
        picosAtLimit += linkKind == Limit.HBM_LIMIT.ordinal() ? picos : 0;
    }

    @Override
    protected void delivered(long now) {
        deliveredAt = now;
        if (ownFetch != null) {
            ownFetch.arrive(now);
        }
        fetchArrived(now, this);
    }

    /** One of the things that the transfer waits for is over. */
    void fetchArrived(long now, Transfer bringer) {
        if (--pending == 0) {
            limitedBy(blameFor(bringer, now).ordinal(), now - deliveredAt);
            long latency = mover.memory().costs.latency(hbmReadBytes > 0);
            mover.latencies().accept(now + latency - begunAt);
            requireNonNull(completion).complete(latency);
        }
    }

    /** A wait for another's fetch is a wait for HBM, unless this stream's own limit held that fetch for most of its time. */
    private Limit blameFor(Transfer bringer, long now) {
        boolean wasAtLimit = 2 * bringer.picosAtLimit > now - bringer.begunAt;
        return wasAtLimit && bringer.mover.memory().hbmLimit == mover.memory().hbmLimit ? Limit.HBM_LIMIT : Limit.HBM;
    }

    boolean isCountedIn(Traffic traffic) {
        return mover.traffic() == traffic;
    }

    long bytesOn(Channel channel) {
        return switch (channel) {
            case HBM_READ -> hbmReadBytes;
            case HBM_WRITE -> hbmWriteBytes;
            case L2_READ -> isStore ? 0 : portBytes();
            case L2_WRITE -> isStore ? portBytes() : 0;
        };
    }

    private long portBytes() {
        return mover.kind() == Mover.Kind.DMA ? 0 : region.bytes();
    }
}
