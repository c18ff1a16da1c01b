package aicsim.hardware.memory;

import aicsim.core.link.Flow;
import aicsim.hardware.chip.Limit;
import java.util.List;

/**
 * How an engine's transfers cross the links to other ranks. Collectives get equal shares of a full link, however many
 * transfers each has in flight.
 *
 * @param load the bytes on the links for each byte of a transfer
 * @param pace what the engine's own rate stands for
 * @param share of its collective's claim on the links that one transfer has
 */
public record LinkRoute(List<RankLink> links, boolean isInward, double load, double share, Limit pace) {
    public static final LinkRoute NONE = out(List.of(), 1, Limit.DMA);

    /** For each of so many engines that send. */
    public static LinkRoute out(List<RankLink> links, int senders, Limit pace) {
        return new LinkRoute(links, false, 1, 1.0 / senders, pace);
    }

    /** For an engine that makes so many transfers, in turn, for each piece that arrives. */
    public static LinkRoute in(List<RankLink> links, int transfers, Limit pace) {
        return new LinkRoute(links, true, 1.0 / transfers, 1, pace);
    }

    void cross(Flow flow, MemorySystem memory, double bytes) {
        for (RankLink link : links) {
            flow.cross(memory.link(link, isInward), load * bytes, share / load);
        }
    }
}
