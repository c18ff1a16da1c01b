package aicsim.hardware.memory;

import aicsim.core.Simulator;
import aicsim.core.link.Flow;
import aicsim.core.link.Link;
import aicsim.core.link.Network;
import aicsim.hardware.chip.Chip;
import aicsim.hardware.chip.Constant;
import aicsim.hardware.chip.Figure;
import aicsim.hardware.chip.Limit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** L2, HBM and the links to other ranks during one run, as one stream sees them. */
public final class MemorySystem {
    private final Chip chip;
    private final Simulator simulator;
    private final Map<String, Tensor> named;
    private final Map<RankLink, List<Link>> rankLinks;
    private final Allowance allowance;
    private Set<String> heldRoles = Set.of();

    final Network network;
    final TransferCosts costs;
    final L2Cache l2;
    final L2Port readPort;
    final L2Port writePort;
    final Link hbm;

    // The stream's limits, where it can reach them.
    final @Nullable Link hbmLimit;
    final L2Cache.@Nullable Quota quota;

    public MemorySystem(Chip chip, Simulator simulator) {
        this.chip = chip;
        this.simulator = simulator;
        this.named = new HashMap<>();
        this.network = new Network(simulator);
        this.costs = new TransferCosts(chip);
        this.l2 = new L2Cache(l2Capacity(chip));
        this.readPort = new L2Port(chip, Limit.L2_READ, Constant.L2_READ_EFFICIENCY);
        this.writePort = new L2Port(chip, Limit.L2_WRITE, Constant.L2_WRITE_EFFICIENCY);
        this.hbm = new Link(Limit.HBM.ordinal(), hbmBandwidth(chip));
        this.rankLinks = new HashMap<>();
        this.allowance = Allowance.ALL;
        this.hbmLimit = null;
        this.quota = null;
    }

    private MemorySystem(
            MemorySystem common,
            MemorySystem own,
            MemorySystem timed,
            Set<Resource> shared,
            Allowance allowance,
            L2Cache.@Nullable Quota quota) {
        MemorySystem contents = shared.contains(Resource.L2_CONTENTS) ? common : own;
        this.chip = common.chip;
        this.simulator = timed.simulator;
        this.network = timed.network;
        this.costs = common.costs;
        this.named = contents.named;
        this.l2 = contents.l2;
        this.readPort = (shared.contains(Resource.L2_READ) ? common : own).readPort;
        this.writePort = (shared.contains(Resource.L2_WRITE) ? common : own).writePort;
        this.hbm = (shared.contains(Resource.HBM) ? common : own).hbm;
        this.rankLinks = (shared.contains(Resource.LINK) ? common : own).rankLinks;
        this.heldRoles = contents.heldRoles;
        this.allowance = allowance;
        this.hbmLimit = allowance.hbmBytesPerSecond() < hbmBandwidth(chip)
                ? new Link(Limit.HBM_LIMIT.ordinal(), allowance.hbmBytesPerSecond())
                : null;
        this.quota = quota;
    }

    /** The bytes per second that HBM sustains. */
    static double hbmBandwidth(Chip chip) {
        return chip.get(Figure.BW_HBM) * chip.get(Constant.HBM_EFFICIENCY);
    }

    /** The bytes of tensors that L2 can hold. */
    public static long l2Capacity(Chip chip) {
        return (long) (chip.get(Figure.L2_SIZE) * chip.get(Constant.L2_USABLE));
    }

    /** Starts from what earlier kernels left, and not from an empty L2. Nothing may have been bound yet. */
    public void inherit(L2Legacy legacy) {
        l2.inherit(legacy.dirtyShare());
        heldRoles = legacy.held();
    }

    /** That of a stream which shares the given parts with this one, and has all others to itself. */
    public MemorySystem forStream(Set<Resource> shared, Allowance its) {
        MemorySystem own = shared.size() == Resource.values().length ? this : new MemorySystem(chip, simulator);
        L2Cache.Quota itsQuota = its.l2Bytes() < l2Capacity(chip) ? new L2Cache.Quota(its.l2Bytes()) : null;
        return new MemorySystem(this, own, this, shared, its, itsQuota);
    }

    /** The same contents of L2, behind idle links that keep another clock. */
    public MemorySystem on(Simulator clock) {
        MemorySystem other = new MemorySystem(chip, clock);
        return new MemorySystem(this, other, other, Set.of(Resource.L2_CONTENTS), allowance, quota);
    }

    /**
     * The memory behind a kernel's operands, for one execution. Warm ones that are new go into L2 now.
     *
     * @param grids the grid of each operand's tensor
     */
    public Map<TensorUse, TensorView> bind(List<TensorUse> uses, Function<TensorUse, Grid> grids) {
        Map<TensorUse, TensorView> views = new HashMap<>();
        List<Tensor> warm = new ArrayList<>();
        for (TensorUse use : uses) {
            Tensor tensor = use.name().isPresent()
                    ? named.computeIfAbsent(use.name().get(), name -> l2.allocate(grids.apply(use)))
                    : l2.allocate(grids.apply(use));
            if (!tensor.used && (use.caching() == TensorUse.Caching.WARM || heldRoles.contains(use.role()))) {
                warm.add(tensor);
            }
            tensor.used = true;
            views.put(use, new TensorView(tensor, use));
        }
        l2.warm(warm, quota);
        return views;
    }

    /** The bytes of this traffic that have crossed the channel so far; a transfer in flight counts in part. */
    public double carried(Traffic traffic, Channel channel) {
        double bytes = (double) traffic.bytes(channel);
        for (Flow flow : network.inFlight()) {
            if (flow instanceof Transfer transfer && transfer.isCountedIn(traffic)) {
                bytes -= (double) transfer.bytesOn(channel) * transfer.shareLeft(now());
            }
        }
        return bytes;
    }

    /** The bytes of L2 that have held nothing yet. */
    public long untouchedL2() {
        return l2.untouched();
    }

    double hbmWeight() {
        return allowance.hbmWeight();
    }

    Link link(RankLink link, boolean isInward) {
        return rankLinks
                .computeIfAbsent(link, unseen -> List.of(oneWay(link), oneWay(link)))
                .get(isInward ? 1 : 0);
    }

    private static Link oneWay(RankLink link) {
        return new Link(Limit.LINK.ordinal(), link.bytesPerSecond());
    }

    long now() {
        return simulator.now();
    }
}
