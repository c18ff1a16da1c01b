package aicsim.kernel.collective;

import aicsim.core.Picos;
import aicsim.core.pipe.Code;
import aicsim.core.pipe.Flag;
import aicsim.core.pipe.Instruction;
import aicsim.core.pipe.Program;
import aicsim.hardware.Ints;
import aicsim.hardware.aicore.Causes;
import aicsim.hardware.aicore.DmaEngine;
import aicsim.hardware.aicore.Engine;
import aicsim.hardware.aicore.Engines;
import aicsim.hardware.aicore.Launch;
import aicsim.hardware.aicore.PipeKind;
import aicsim.hardware.aicore.Rounds;
import aicsim.hardware.aicore.VectorCore;
import aicsim.hardware.chip.Chip;
import aicsim.hardware.chip.DataType;
import aicsim.hardware.chip.Figure;
import aicsim.hardware.chip.Limit;
import aicsim.hardware.memory.Layout;
import aicsim.hardware.memory.LinkRoute;
import aicsim.hardware.memory.RankLink;
import aicsim.hardware.memory.Region;
import aicsim.hardware.memory.TensorUse;
import aicsim.hardware.memory.TensorView;
import aicsim.input.KeyValues;
import aicsim.kernel.Carrier;
import aicsim.kernel.Description;
import aicsim.kernel.Kernel;
import aicsim.kernel.KernelKeys;
import aicsim.kernel.Knob;
import aicsim.kernel.Operands;
import aicsim.kernel.emit.Programs;
import aicsim.kernel.emit.Slots;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.LongStream;

/**
 * One rank's part in a collective. A DMA channel, or some vector cores, read what the rank sends. Another channel writes
 * what it receives and, in a reduction, first reads what that is added to. All ranks are alike, so a chunk arrives while
 * the rank's own is leaving.
 */
final class Collective implements Kernel {
    private static final long USUAL_PIECE_BYTES = 1 << 20;

    /** More would take longer to simulate, and show nothing new. */
    private static final long MOST_PIECES_PER_CHUNK = 1024;

    private static final int UB_SLOTS = 2;

    private final Protocol protocol;
    private final Exchange exchange;
    private final Interconnect network;
    private final KeyValues chosen;
    private final long chunk;
    private final long rounds;

    /** Each sender takes an equal part of every chunk. */
    private final int senders;

    private final ByteRun sent;
    private final ByteRun received;
    private final TensorUse input;
    private final TensorUse output;

    /** A run of bytes, cut into pieces of which the last may be shorter. */
    private record ByteRun(long bytes, long pieceBytes) {
        long count() {
            return Ints.ceilDiv(bytes, pieceBytes);
        }

        /** A run that would pass the end of its operand starts again, or else ends where the operand does. */
        Region region(TensorView view, long start, long piece) {
            long size = view.use().layout().bytes();
            long length = Math.min(pieceBytes, bytes - piece * pieceBytes);
            return view.region(0, 0, 1, Math.min((start + piece * pieceBytes) % size, size - length), length);
        }
    }

    /** The flags by which a sender and the receiver keep to the same step. */
    private record StepFlags(Flag started, Flag received) {}

    Collective(Protocol protocol, Chip chip, KeyValues chosen, Operands operands) {
        Message message = protocol.message();
        this.protocol = protocol;
        this.exchange = message.exchange();
        this.network = protocol.network();
        this.chosen = chosen;
        this.chunk = Ints.ceilDiv(message.bytes(), network.ranks());
        this.rounds = exchange.rounds(network.ranks());
        this.senders = Math.max(1, protocol.vectorCores());
        long piece = Math.max(Math.min(chunk, USUAL_PIECE_BYTES), Ints.ceilDiv(chunk, MOST_PIECES_PER_CHUNK));
        long part = Ints.ceilDiv(chunk, senders);
        long sentPiece = protocol.vectorCores() > 0 ? Math.min(part, chip.bytes(Figure.UB_SIZE) / UB_SLOTS) : piece;
        this.sent = new ByteRun(part, Math.min(sentPiece, message.inputBytes()));
        this.received = new ByteRun(chunk, Math.min(piece, message.outputBytes()));
        this.input = operands.input("a", rowOfBytes(message.inputBytes()), 1, sent.pieceBytes);
        this.output = operands.output("c", rowOfBytes(message.outputBytes()), 1, received.pieceBytes);
    }

    private static Layout rowOfBytes(long bytes) {
        return Layout.matrix(1, bytes, DataType.INT8);
    }

    @Override
    public Description description() {
        String summary = protocol.message().summary() + " over " + network.ranks() + " ranks";
        return new Description(summary, 0, 0, chosen, protocol.reason());
    }

    /** As nccl-tests defines them: the buffer over the time, and what crosses the link over the time. */
    @Override
    public Map<String, Double> bandwidths(double timeUs) {
        double algorithm = (double) protocol.message().bytes() / timeUs * 1e6;
        return new TreeMap<>(Map.of("algorithm", algorithm, "bus", algorithm * (double) rounds / network.ranks()));
    }

    @Override
    public Map<Limit, Double> networkWaitsUs(Chip chip) {
        return Map.of(
                Limit.LINK_LATENCY,
                Picos.toMicros((double) network.steps(exchange) * (double) protocol.stepPicos(chip)),
                Limit.RECONFIGURE,
                Picos.toMicros((double) network.circuits(exchange) * (double) network.reconfigurePicos()));
    }

    @Override
    public List<Knob> knobs() {
        List<Knob> knobs = new ArrayList<>();
        if (chosen.has(CollectiveOp.ENGINE)) {
            knobs.add(Knob.of(CollectiveOp.ALGORITHM, protocol.algorithm(), List.of(Algorithm.values())));
            knobs.add(Knob.of(CollectiveOp.ENGINE, chosen.get(CollectiveOp.ENGINE), List.of(Carrier.values()))
                    .resetting(List.of(CollectiveOp.ALGORITHM, KernelKeys.VECTOR_CORES)));
        }
        if (protocol.vectorCores() > 0) {
            knobs.add(Knob.scaled(KernelKeys.VECTOR_CORES, protocol.vectorCores(), 1, Integer.MAX_VALUE));
        }
        knobs.add(Knob.bypass(this));
        return knobs;
    }

    @Override
    public Engines engines() {
        return protocol.vectorCores() > 0 ? Engines.VECTOR : Engines.NONE;
    }

    @Override
    public long launchPicos(Chip chip) {
        return protocol.launchPicos(chip);
    }

    @Override
    public int cores() {
        return Ints.ceilDiv(protocol.vectorCores(), Chip.VECTOR_CORES_PER_CORE);
    }

    @Override
    public List<TensorUse> operands() {
        return List.of(input, output);
    }

    @Override
    public double instructionEstimate() {
        return 2.0 * (double) rounds * ((double) received.count() + senders * ((double) sent.count() + 1));
    }

    @Override
    public List<RankLink> links(Chip chip) {
        return protocol.links(chip);
    }

    @Override
    public void program(Launch launch) {
        double rate = protocol.bytesPerSecond(launch.chip());
        List<StepFlags> flags = new ArrayList<>();
        for (int sender = 0; sender < senders; sender++) {
            flags.add(protocol.vectorCores() > 0 ? sendFromCore(launch, sender, rate) : sendByDma(launch, rate));
        }
        receive(launch, rate, flags);
    }

    private StepFlags sendByDma(Launch launch, double rate) {
        DmaEngine dma = launch.dma(0, rate, LinkRoute.out(links(launch.chip()), 1, protocol.pace(launch.chip())));
        return send(launch, dma, PipeKind.DMA, 0, (out, piece) -> out.add(dma.read("send", piece)));
    }

    /** MTE3 writes to the peer, at the core's share of the link. That is no traffic on this chip. */
    private StepFlags sendFromCore(Launch launch, int index, double rate) {
        VectorCore core = launch.vector(index);
        LinkRoute route = LinkRoute.out(links(launch.chip()), senders, protocol.pace(launch.chip()));
        Slots ub = Slots.within(core, "UB", UB_SLOTS, PipeKind.VECTOR_MTE2, PipeKind.MTE3);
        return send(launch, core, PipeKind.MTE3, index * sent.bytes, (out, piece) -> {
            ub.fill(out, core.load("load a", piece));
            ub.drain(out, core.send(piece.bytes(), rate / senders, route));
        });
    }

    private StepFlags send(
            Launch launch, Engine engine, PipeKind pipe, long offset, BiConsumer<Code, Region> sendPiece) {
        StepFlags flags = new StepFlags(
                engine.flag("step started", pipe, PipeKind.DMA), engine.flag("step received", PipeKind.DMA, pipe));
        Instruction reconfigure = engine.hold(pipe, Causes.RECONFIGURE, network.reconfigurePicos());
        Instruction latency = engine.hold(pipe, Causes.LINK_LATENCY, protocol.stepPicos(launch.chip()));
        engine.run(eachPiece(engine, sent, (out, round, piece) -> {
            if (piece == 0 && network.startsStep(round)) {
                if (round > 0) {
                    out.add(flags.received.await());
                }
                if (round < network.circuits(exchange)) {
                    out.add(reconfigure);
                }
                out.add(latency);
                out.add(flags.started.set());
            }
            TensorView source = launch.view(exchange.forwards(round) ? output : input);
            sendPiece.accept(out, sent.region(source, startOf(round) + offset, piece));
        }));
        return flags;
    }

    private void receive(Launch launch, double rate, List<StepFlags> flags) {
        Limit pace = protocol.pace(launch.chip());
        DmaEngine receiver = launch.dma(1, rate, LinkRoute.in(links(launch.chip()), 1, pace));
        // The same channel: a read and a write take turns on it, each in half of the piece's time on the link.
        DmaEngine reducer = launch.dma(1, 2 * rate, LinkRoute.in(links(launch.chip()), 2, pace));
        receiver.run(eachPiece(receiver, received, (out, round, piece) -> {
            if (piece == 0 && network.startsStep(round)) {
                if (round > 0) {
                    flags.forEach(sender -> out.add(sender.received.set()));
                }
                flags.forEach(sender -> out.add(sender.started.await()));
            }
            Region arriving = received.region(launch.view(output), startOf(round + 1), piece);
            if (exchange.reduces(round, network.ranks())) {
                Region own = received.region(launch.view(input), startOf(round + 1), piece);
                out.add(reducer.read("read to reduce", own).opening());
                out.add(reducer.write("receive", arriving).closing());
            } else {
                out.add(receiver.write("receive", arriving));
            }
        }));
    }

    /**
     * A unit's pieces of every chunk. Senders and receiver cut a chunk differently, so their {@link Rounds} are equal
     * slices of it, of which the first has the step's flags.
     */
    private Program eachPiece(Engine engine, ByteRun run, Programs.InnerBody body) {
        long slices = Math.min(sent.count(), received.count());
        Rounds sampled = engine.jointRounds(() -> (double) rounds * (double) slices);
        long reducing = LongStream.range(0, rounds)
                .takeWhile(round -> exchange.reduces(round, network.ranks()))
                .count();
        sampled.changesAfter((double) reducing * (double) slices);
        return Programs.each(LongStream.range(0, rounds * slices).iterator(), number -> {
            long slice = number % slices;
            if (slice == 0 ? sampled.skipsAwaited(1) : sampled.skips(1)) {
                return Programs.NONE;
            }
            return Programs.counting(
                    run.count() * slice / slices,
                    run.count() * (slice + 1) / slices,
                    1,
                    (out, piece) -> body.emit(out, number / slices, piece));
        });
    }

    private long startOf(long round) {
        return round % network.ranks() * chunk;
    }
}
