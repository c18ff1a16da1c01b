package aicsim.hardware.memory;

import static java.util.Objects.requireNonNull;

import aicsim.core.Picos;
import aicsim.core.link.Flow;
import aicsim.core.pipe.Operation.Completion;
import aicsim.hardware.chip.Limit;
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

    /** What sets its rate when no link does. */
    private Limit ownLimit = Limit.SHORT_TRANSFERS;

    /** The limit that has set its rate for most of its life, if any has, and by how long it leads all others. */
    private int mainLimit;

    private long leadPicos;

    /** While another's fetch is on its way, it is open whether that or its own flow will have held it up. */
    private long uncountedPicos;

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
            ownLimit = mover.route().pace();
        } else if (isStore) {
            memory.writePort.route(this, mover.core(), bytes, costs.storeRowCost(region, mover.kind()));
            takeAtLeast(costs.leastPicos(region, 0, 0));
        } else {
            double rowCost = costs.loadRowCost(region, mover.kind());
            memory.readPort.route(this, mover.core(), bytes, rowCost);
            double leastPicos = costs.leastPicos(region, hbmReadBytes, rowCost);
            takeAtLeast(leastPicos);
            noteOwnLimit(leastPicos, Limit.CORE_MISS);
        }
        cross(memory.hbm, costs.hbmCost(region, hbmReadBytes, missedAgainBytes, hbmWriteBytes), memory.hbmWeight());
        if (memory.hbmLimit != null) {
            cross(memory.hbmLimit, (double) (hbmReadBytes + hbmWriteBytes));
        }
    }

    /** Notes whether a load's least time is that of its misses. */
    private void noteOwnLimit(double leastPicos, Limit rate) {
        ownLimit = leastPicos > mover.memory().costs.leastPicos(region, 0, 0) ? rate : Limit.SHORT_TRANSFERS;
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
            double leastPicos = memory.costs.leastPicosIfShared(region, hbmReadBytes, rowCost);
            if (memory.network.ease(this, leastPicos)) {
                noteOwnLimit(leastPicos, Limit.SHARED_MISS);
            }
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
        int limit = linkKind == OWN_LIMIT ? ownLimit.ordinal() : linkKind;
        requireNonNull(completion).heldBy(limit, picos);
        uncountedPicos += picos;
        if (pending == 1) {
            charge(limit);
        }
        leadPicos += limit == mainLimit ? picos : -picos;
        if (leadPicos < 0) {
            mainLimit = limit;
            leadPicos = -leadPicos;
        }
    }

    private void charge(int limit) {
        mover.traffic().countLimit(mover.pipe(), limit, uncountedPicos);
        uncountedPicos = 0;
    }

    @Override
    protected void delivered(long now) {
        deliveredAt = now;
        if (ownFetch != null) {
            ownFetch.arrive(now);
        }
        fetchArrived(now, this);
    }

    /** One of the things that the transfer waits for is over. If that was the last, its limit held this one too. */
    void fetchArrived(long now, Transfer bringer) {
        if (--pending == 0) {
            uncountedPicos += now - deliveredAt;
            charge(bringer.mainLimit);
            if (now > deliveredAt) {
                requireNonNull(completion).heldBy(bringer.mainLimit, now - deliveredAt);
                requireNonNull(completion).endsWith(requireNonNull(bringer.completion));
            }
            long latency = mover.memory().costs.latency(hbmReadBytes > 0);
            mover.traffic().countLimit(mover.pipe(), Limit.LATENCY.ordinal(), latency);
            mover.latencies().accept(now + latency - begunAt);
            requireNonNull(completion).complete(latency);
        }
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
