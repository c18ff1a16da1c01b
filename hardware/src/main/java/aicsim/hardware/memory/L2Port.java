package aicsim.hardware.memory;

import aicsim.core.link.Flow;
import aicsim.core.link.Link;
import aicsim.hardware.chip.Chip;
import aicsim.hardware.chip.Constant;
import aicsim.hardware.chip.Figure;
import aicsim.hardware.chip.L2Sharing;
import aicsim.hardware.chip.Limit;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** L2's read port, or its write port, as the links that each core's transfers cross. */
final class L2Port {
    private final @Nullable Link pool;

    /** A core's slice, or its way into the pool; none if that has no limit. */
    private final Link[] ofCore;

    L2Port(Chip chip, Limit port, Constant efficiency) {
        double bandwidth = chip.get(Figure.BW_L2) * chip.get(efficiency);
        if (chip.l2Sharing() == L2Sharing.SLICED) {
            pool = null;
            ofCore = links(chip.cores(), port, bandwidth / chip.cores());
        } else {
            double corePort = chip.get(Constant.BW_CORE_PORT) * chip.get(efficiency);
            pool = new Link(port.ordinal(), bandwidth);
            ofCore = links(Double.isFinite(corePort) ? chip.cores() : 0, Limit.CORE_PORT, corePort);
        }
    }

    /** The cost of rows falls on the core's own link; the pool carries the bytes alone. */
    void route(Flow flow, int core, double bytes, double rowCostBytes) {
        if (pool != null) {
            flow.cross(pool, bytes);
        }
        if (ofCore.length > 0) {
            flow.cross(ofCore[core], bytes + rowCostBytes);
        }
    }

    private static Link[] links(int count, Limit limit, double bytesPerSecond) {
        Link[] links = new Link[count];
        Arrays.setAll(links, core -> new Link(limit.ordinal(), bytesPerSecond));
        return links;
    }
}
