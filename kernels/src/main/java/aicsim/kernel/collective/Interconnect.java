package aicsim.kernel.collective;

import aicsim.input.Fields;
import aicsim.input.Quantity;
import aicsim.input.Value;
import java.util.Optional;

/**
 * What joins the ranks.
 *
 * @param bytesPerSecond what one rank can send, over all its links together, and at the same time receive
 */
record Interconnect(Fabric fabric, int ranks, double bytesPerSecond, long latencyPicos, long reconfigurePicos) {
    private static final int MAX_RANKS = 1 << 20;

    /** How a rank reaches the others. */
    enum Fabric {
        /** Over a link to each. */
        DIRECT,
        /** Through a switch, to one after another. */
        PACKET,
        /** Through a switch that has to be set up for each new peer. */
        CIRCUIT
    }

    static Interconnect read(Fields keys) {
        Fabric fabric = keys.choice("fabric", Fabric.class).orElse(Fabric.DIRECT);
        Optional<Long> reconfigure = keys.get("reconfigure").map(Value::asPicos);
        if (fabric == Fabric.CIRCUIT && reconfigure.isEmpty()) {
            throw keys.error("reconfigure", "is required on a circuit fabric: the time to set up a circuit");
        }
        return new Interconnect(
                fabric,
                keys.require("ranks").asInt(2, MAX_RANKS),
                keys.require("link_bw").as(Quantity.BANDWIDTH, 1e6, 1e18),
                keys.get("link_latency").map(Value::asPicos).orElse(0L),
                reconfigure.orElse(0L));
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
