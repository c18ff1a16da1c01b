package aicsim.kernel.collective;

import aicsim.core.Picos;
import aicsim.core.pipe.Flag;
import aicsim.core.pipe.Instruction;
import aicsim.core.pipe.Program;
import aicsim.hardware.Ints;
import aicsim.hardware.aicore.DmaEngine;
import aicsim.hardware.aicore.Engines;
import aicsim.hardware.aicore.Launch;
import aicsim.hardware.aicore.PipeKind;
import aicsim.hardware.chip.DataType;
import aicsim.hardware.memory.Layout;
import aicsim.hardware.memory.Region;
import aicsim.hardware.memory.TensorUse;
import aicsim.input.KeyValues;
import aicsim.input.Names;
import aicsim.input.Quantity;
import aicsim.kernel.Description;
import aicsim.kernel.Kernel;
import aicsim.kernel.KernelKeys;
import aicsim.kernel.Operands;
import aicsim.kernel.emit.Programs;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * One rank's part in a collective, on two DMA channels. One reads what the rank sends. The other writes what it receives
 * and, in a reduction, first reads what that is added to. All ranks are alike, so a chunk arrives while the rank's own
 * is leaving.
 */
final class Collective implements Kernel {
    private static final long USUAL_PIECE_BYTES = 1 << 20;

    /** More would take longer to simulate, and show nothing new. */
    private static final long MOST_PIECES_PER_CHUNK = 1024;

    private final Exchange exchange;
    private final Interconnect network;
    private final long bytes;
    private final long chunk;
    private final long pieceBytes;
    private final long pieces;
    private final long rounds;
    private final Set<String> bypass;
    private final TensorUse input;
    private final TensorUse output;

    Collective(Exchange exchange, Interconnect network, long bytes, Set<String> bypass, Operands operands) {
        this.exchange = exchange;
        this.network = network;
        this.bytes = bytes;
        this.chunk = Ints.ceilDiv(bytes, network.ranks());
        this.pieceBytes = Math.max(Math.min(chunk, USUAL_PIECE_BYTES), Ints.ceilDiv(chunk, MOST_PIECES_PER_CHUNK));
        this.pieces = Ints.ceilDiv(chunk, pieceBytes);
        this.rounds = exchange.rounds(network.ranks());
        this.bypass = bypass;
        this.input = operands.input("a", rowOfBytes(exchange == Exchange.ALL_GATHER ? chunk : bytes), 1, pieceBytes);
        this.output =
                operands.output("c", rowOfBytes(exchange == Exchange.REDUCE_SCATTER ? chunk : bytes), 1, pieceBytes);
    }

    private static Layout rowOfBytes(long bytes) {
        return Layout.matrix(1, bytes, DataType.INT8);
    }

    @Override
    public Description description() {
        KeyValues keys = KeyValues.of(CollectiveOp.FABRIC, network.fabric()).with(KernelKeys.BYPASS, bypass);
        String summary = Names.of(exchange) + " " + Quantity.CAPACITY.format((double) bytes) + " over "
                + network.ranks() + " ranks";
        return new Description(summary, 0, 0, keys, network.reason(exchange));
    }

    /** As nccl-tests defines them: the buffer over the time, and what crosses the link over the time. */
    @Override
    public Map<String, Double> bandwidths(double timeUs) {
        double algorithm = (double) bytes / timeUs * 1e6;
        return new TreeMap<>(Map.of("algorithm", algorithm, "bus", algorithm * (double) rounds / network.ranks()));
    }

    @Override
    public Map<String, Double> ownTimesUs() {
        return Map.of(
                "the link's bandwidth", (double) (rounds * chunk) / network.bytesPerSecond() * 1e6,
                "the link's latency",
                        Picos.toMicros((double) network.steps(exchange) * (double) network.latencyPicos()),
                "setting up circuits",
                        Picos.toMicros((double) network.circuits(exchange) * (double) network.reconfigurePicos()));
    }

    @Override
    public Engines engines() {
        return Engines.NONE;
    }

    @Override
    public int cores() {
        return 0;
    }

    @Override
    public List<TensorUse> operands() {
        return List.of(input, output);
    }

    @Override
    public double instructionEstimate() {
        return (double) rounds * (3.0 * (double) pieces + 2);
    }

    @Override
    public void program(Launch launch) {
        DmaEngine sender = launch.dma(0, network.bytesPerSecond());
        Flag started = sender.flag("step started", PipeKind.DMA, PipeKind.DMA);
        Flag received = sender.flag("step received", PipeKind.DMA, PipeKind.DMA);
        send(launch, sender, started, received);
        receive(launch, started, received);
    }

    private void send(Launch launch, DmaEngine sender, Flag started, Flag received) {
        Instruction reconfigure = sender.hold(PipeKind.DMA, "reconfigure", network.reconfigurePicos());
        Instruction latency = sender.hold(PipeKind.DMA, "link latency", network.latencyPicos());
        sender.run(eachPiece((out, round, piece) -> {
            if (piece == 0 && network.startsStep(round)) {
                if (round > 0) {
                    out.add(received.await());
                }
                if (round < network.circuits(exchange)) {
                    out.add(reconfigure);
                }
                out.add(latency);
                out.add(started.set());
            }
            out.add(sender.read("send", region(launch, exchange.forwards(round) ? output : input, round, piece)));
        }));
    }

    private void receive(Launch launch, Flag started, Flag received) {
        DmaEngine receiver = launch.dma(1, network.bytesPerSecond());
        // The same channel: a read and a write take turns on it, each in half of the piece's time on the link.
        DmaEngine reducer = launch.dma(1, 2 * network.bytesPerSecond());
        receiver.run(eachPiece((out, round, piece) -> {
            if (piece == 0 && network.startsStep(round)) {
                if (round > 0) {
                    out.add(received.set());
                }
                out.add(started.await());
            }
            Region arriving = region(launch, output, round + 1, piece);
            if (exchange.reduces(round, network.ranks())) {
                out.add(reducer.read("read to reduce", region(launch, input, round + 1, piece))
                        .opening());
                out.add(reducer.write("receive", arriving).closing());
            } else {
                out.add(receiver.write("receive", arriving));
            }
        }));
    }

    /** Chunks are equal, so where the ranks do not divide the buffer the last ones overlap. */
    private Region region(Launch launch, TensorUse operand, long number, long piece) {
        long start = Math.min(number % network.ranks() * chunk, operand.layout().bytes() - chunk);
        long offset = piece * pieceBytes;
        return launch.view(operand).region(0, 0, 1, start + offset, Math.min(pieceBytes, chunk - offset));
    }

    private Program eachPiece(Programs.InnerBody ofRoundAndPiece) {
        return Programs.nested(0, rounds, 1, pieces, ofRoundAndPiece);
    }
}
