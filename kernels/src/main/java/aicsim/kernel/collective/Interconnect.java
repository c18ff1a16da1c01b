package aicsim.kernel.collective;

import aicsim.core.Picos;
import aicsim.hardware.chip.Chip;
import aicsim.hardware.chip.Figure;
import aicsim.hardware.memory.RankLink;
import aicsim.input.Fields;
import aicsim.input.Key;
import aicsim.input.KeyTable;
import aicsim.input.Names;
import aicsim.input.Quantity;
import aicsim.input.Type;
import aicsim.kernel.KernelKeys;
import java.util.List;
import java.util.Optional;

/**
 * What joins the ranks.
 *
 * @param bytesPerSecond what one rank can send, over all its links together, and at the same time receive
 * @param link the name of those links; may be empty
 * @param isOwn they are the chip's own, of which a small group may use only some
 * @param remark what a result should say about where these figures come from; may be empty
 */
public record Interconnect(
        Fabric fabric,
        int ranks,
        double bytesPerSecond,
        long latencyPicos,
        long reconfigurePicos,
        String link,
        boolean isOwn,
        String remark) {
    public static final KeyTable TABLE = new KeyTable("interconnect");
    public static final Key<Integer> RANKS = TABLE.required("ranks", Type.whole(2, 1 << 20), "The size of the group");
    public static final Key<Double> LINK_BW = TABLE.optional(
            "link_bw",
            KernelKeys.RATE,
            "[the chip's](chips.md#links)",
            "What one rank can send over all its links together, and at the same time receive");
    public static final Key<String> LINK = TABLE.optional(
            "link",
            Type.TEXT,
            "",
            "A name for those links. Collectives [share them](#sharing-a-link) unless their names or bandwidths differ.");
    public static final Key<Long> LINK_LATENCY =
            TABLE.optional("link_latency", Type.TIME, "the chip's; 0 if `link_bw` is given", "Paid in each step");
    public static final Key<Fabric> FABRIC = TABLE.withDefault(
            "fabric",
            Type.choice(Fabric.class),
            Fabric.DIRECT,
            "`direct`: a link to every peer. `packet`: a switch. `circuit`: a switch that is set up for each new peer, as optical ones are.");
    public static final Key<Long> RECONFIGURE =
            TABLE.optional("reconfigure", Type.TIME, "required for `circuit`", "The time to set up a circuit");

    /** How a rank reaches the others. */
    public enum Fabric {
        /** Over a link to each. */
        DIRECT,
        /** Through a switch, to one after another. */
        PACKET,
        /** Through a switch that has to be set up for each new peer. */
        CIRCUIT
    }

    static Interconnect read(Fields keys, Chip chip) {
        Fabric fabric = keys.read(FABRIC);
        Optional<Long> reconfigure = keys.get(RECONFIGURE);
        if (fabric == Fabric.CIRCUIT && reconfigure.isEmpty()) {
            throw keys.error(RECONFIGURE, "is required on a circuit fabric: the time to set up a circuit");
        }
        if (fabric != Fabric.CIRCUIT) {
            keys.setAside(RECONFIGURE, "without 'fabric: circuit'");
        }
        int ranks = keys.read(RANKS);
        Optional<Double> given = keys.get(LINK_BW);
        double rate = given.orElse(ownBandwidth(chip, ranks));
        long latency = keys.get(LINK_LATENCY)
                .orElse(given.isPresent() ? 0 : Math.round(chip.get(Figure.LINK_LATENCY_NS) * Picos.PER_NANO));
        String remark = given.isPresent()
                ? ""
                : "; the chip's own links, at " + Quantity.BANDWIDTH.format(rate)
                        + shortfall(chip, ranks).map(", "::concat).orElse("");
        // Whether the name has an effect shows only in the whole scenario.
        String link = Names.composed(keys.untracked().get(LINK).orElse(""));
        return new Interconnect(fabric, ranks, rate, latency, reconfigure.orElse(0L), link, given.isEmpty(), remark);
    }

    /** Why the chip's own links flatter such a group, if they do. */
    public static Optional<String> shortfall(Chip chip, int ranks) {
        int most = (int) chip.get(Figure.LINK_RANKS);
        return ranks > most
                ? Optional.of("which join only " + most + " ranks; a larger group crosses a slower network")
                : Optional.empty();
    }

    /** In a mesh, a small group leaves the links to the other peers idle. */
    private static double ownBandwidth(Chip chip, int ranks) {
        double pair = chip.get(Figure.BW_LINK_PAIR);
        return ranks == 2 ? pair : Math.min(chip.get(Figure.BW_LINK), (ranks - 1) * pair);
    }

    /** What the group's bytes cross: its own links and, in a mesh, the whole set of which those are a part. */
    List<RankLink> links(Chip chip, double efficiency) {
        RankLink used = new RankLink(link, bytesPerSecond * efficiency);
        double whole = chip.get(Figure.BW_LINK);
        return isOwn && bytesPerSecond < whole ? List.of(used, new RankLink(link, whole * efficiency)) : List.of(used);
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
