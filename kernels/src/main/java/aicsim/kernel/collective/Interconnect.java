package aicsim.kernel.collective;

import static aicsim.kernel.collective.CollectiveOp.FABRIC;
import static aicsim.kernel.collective.CollectiveOp.LINK_BW;
import static aicsim.kernel.collective.CollectiveOp.LINK_LATENCY;
import static aicsim.kernel.collective.CollectiveOp.RANKS;
import static aicsim.kernel.collective.CollectiveOp.RECONFIGURE;

import aicsim.input.Fields;
import aicsim.kernel.collective.CollectiveOp.Fabric;
import java.util.Optional;

/**
 * What joins the ranks.
 *
 * @param bytesPerSecond what one rank can send, over all its links together, and at the same time receive
 */
record Interconnect(Fabric fabric, int ranks, double bytesPerSecond, long latencyPicos, long reconfigurePicos) {

    static Interconnect read(Fields keys) {
        Fabric fabric = keys.read(FABRIC);
        Optional<Long> reconfigure = keys.get(RECONFIGURE);
        if (fabric == Fabric.CIRCUIT && reconfigure.isEmpty()) {
            throw keys.error(RECONFIGURE, "is required on a circuit fabric: the time to set up a circuit");
        }
        if (fabric != Fabric.CIRCUIT) {
            keys.setAside(RECONFIGURE, "without 'fabric: circuit'");
        }
        return new Interconnect(
                fabric, keys.read(RANKS), keys.read(LINK_BW), keys.read(LINK_LATENCY), reconfigure.orElse(0L));
    }

    /** Whether the round has to wait for those before it, and then for the link's latency. */
    boolean startsStep(long round) {
        return round % roundsPerStep() == 0;
    }

    long steps(Exchange exchange) {
        return exchange.rounds(ranks) / roundsPerStep();
    }

    private int roundsPerStep() {
        return fabric == Fabric.DIRECT ? ranks - 1 : 1;
    }

    /** A ring keeps its neighbours throughout; an all-to-all has a new peer in every round. */
    long circuits(Exchange exchange) {
        if (fabric != Fabric.CIRCUIT) {
            return 0;
        }
        return exchange == Exchange.ALL_TO_ALL ? exchange.rounds(ranks) : 1;
    }

    String reason(Exchange exchange) {
        String steps = steps(exchange) + (steps(exchange) == 1 ? " step" : " steps");
        boolean pairwise = exchange == Exchange.ALL_TO_ALL;
        return switch (fabric) {
            case DIRECT -> "a link to every peer, all in use at once";
            case PACKET -> (pairwise ? "one peer after another, in " : "a ring, in ") + steps;
            case CIRCUIT ->
                pairwise ? "a new circuit for each of " + steps : "a ring of circuits set up once, in " + steps;
        };
    }
}
