package aicsim.kernel.collective;

import aicsim.core.Picos;
import aicsim.hardware.chip.Chip;
import aicsim.hardware.chip.CollectiveConstants;
import aicsim.hardware.chip.Limit;
import aicsim.hardware.memory.RankLink;
import java.util.List;

/**
 * How a message gets over an interconnect, and what that costs beyond the links' own figures. In ideal timing, nothing.
 *
 * @param vectorCores that send it; 0 if the DMA engine does
 */
record Protocol(Message message, Interconnect network, Algorithm algorithm, int vectorCores) {
    long launchPicos(Chip chip) {
        double micros = chip.get(CollectiveConstants.LAUNCH_US);
        if (algorithm == Algorithm.BULK) {
            micros += chip.get(CollectiveConstants.BULK_LAUNCH_US);
        }
        if (message.isRouted()) {
            micros += chip.get(CollectiveConstants.MOE_LAUNCH_US);
        } else if (message.exchange() == Exchange.ALL_TO_ALL) {
            micros += barrierStages() * chip.get(CollectiveConstants.BARRIER_STAGE_US);
        } else {
            micros += (network.ranks() - 1) * chip.get(CollectiveConstants.PEER_US);
        }
        return Picos.roundUp(micros * Picos.PER_MICRO);
    }

    /** The ranks of an all-to-all have met already, at their barrier or over their counts of tokens. */
    long stepPicos(Chip chip) {
        double trips =
                message.exchange() == Exchange.ALL_TO_ALL ? 1 : 1 + chip.get(CollectiveConstants.HANDSHAKE_TRIPS);
        return Picos.roundUp(trips * (double) network.latencyPicos());
    }

    /** What all senders sustain together. */
    double bytesPerSecond(Chip chip) {
        if (algorithm == Algorithm.BULK) {
            return ofLink(chip);
        }
        double rate = Math.min(ofLink(chip), ofCores(chip));
        if (!message.isRouted()) {
            return rate;
        }
        double tokenSeconds = (double) chip.picos(CollectiveConstants.MOE_TOKEN_CYCLES) / Picos.PER_SECOND;
        return 1 / (1 / rate + tokenSeconds / cores() / (double) message.tokenBytes());
    }

    /** What that rate is mostly owed to. */
    Limit pace(Chip chip) {
        boolean fillsLink = algorithm == Algorithm.BULK || ofLink(chip) < ofCores(chip);
        return fillsLink && 2 * bytesPerSecond(chip) > ofLink(chip) ? Limit.LINK : Limit.CORE_LINK;
    }

    private double ofLink(Chip chip) {
        return network.bytesPerSecond()
                * chip.get(
                        algorithm == Algorithm.BULK
                                ? CollectiveConstants.BULK_LINK_EFFICIENCY
                                : CollectiveConstants.LINK_EFFICIENCY);
    }

    private double ofCores(Chip chip) {
        return cores() * chip.get(CollectiveConstants.BW_CORE_LINK);
    }

    private int cores() {
        return vectorCores > 0 ? vectorCores : network.ranks();
    }

    /** Together, collectives get no more out of a link than the better algorithm does alone. */
    List<RankLink> links(Chip chip) {
        return network.links(
                chip,
                Math.max(
                        chip.get(CollectiveConstants.BULK_LINK_EFFICIENCY),
                        chip.get(CollectiveConstants.LINK_EFFICIENCY)));
    }

    String reason() {
        String by =
                vectorCores > 0 ? ", from " + vectorCores + (vectorCores == 1 ? " vector core" : " vector cores") : "";
        return network.reason(message.exchange()) + "; the " + (algorithm == Algorithm.BULK ? "bulk" : "low-latency")
                + " algorithm" + by + network.remark();
    }

    private int barrierStages() {
        return Integer.SIZE - Integer.numberOfLeadingZeros(network.ranks() - 1);
    }
}
