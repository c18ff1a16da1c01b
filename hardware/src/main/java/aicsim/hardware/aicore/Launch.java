package aicsim.hardware.aicore;

import static java.util.Objects.requireNonNull;

import aicsim.core.pipe.Barrier;
import aicsim.core.pipe.Flag;
import aicsim.core.pipe.Processor;
import aicsim.core.pipe.Program;
import aicsim.hardware.chip.Chip;
import aicsim.hardware.chip.Constant;
import aicsim.hardware.memory.LinkRoute;
import aicsim.hardware.memory.MemorySystem;
import aicsim.hardware.memory.Mover;
import aicsim.hardware.memory.TensorUse;
import aicsim.hardware.memory.TensorView;
import aicsim.hardware.memory.Traffic;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongConsumer;

/** One execution of a kernel while it is being set up: the cores that it was given, and the programs that it gives them. */
public final class Launch {
    private final Chip chip;
    private final MemorySystem memory;
    private final int stream;
    private final IntList coreIds;
    private final Map<TensorUse, TensorView> views;
    private final LongConsumer transferLatencies;
    final Rounds.Source rounds;
    private final Traffic traffic = new Traffic(PipeKind.ALL.size());
    private final List<Processor> processors = new ArrayList<>();

    public Launch(
            Chip chip,
            MemorySystem memory,
            int stream,
            IntList coreIds,
            Map<TensorUse, TensorView> views,
            LongConsumer transferLatencies,
            Rounds.Source rounds) {
        this.rounds = rounds;
        this.chip = chip;
        this.memory = memory;
        this.stream = stream;
        this.coreIds = coreIds;
        this.views = views;
        this.transferLatencies = transferLatencies;
    }

    public Chip chip() {
        return chip;
    }

    /** The cube core of the kernel's n-th AI Core. */
    public CubeCore cube(int core) {
        return new CubeCore(this, new Unit(stream, coreIds.getInt(core), Unit.Kind.CUBE));
    }

    /** Vector core 0 or 1 of the kernel's n-th AI Core. */
    public VectorCore vector(int core, int half) {
        return new VectorCore(
                this, new Unit(stream, coreIds.getInt(core), half == 0 ? Unit.Kind.VECTOR0 : Unit.Kind.VECTOR1));
    }

    /** The kernel's n-th vector core, counting both of each AI Core. */
    public VectorCore vector(int index) {
        return vector(index / Chip.VECTOR_CORES_PER_CORE, index % Chip.VECTOR_CORES_PER_CORE);
    }

    /** The stream's own DMA engine. */
    public DmaEngine dma(double bytesPerSecond) {
        return dma(0, bytesPerSecond, LinkRoute.NONE);
    }

    /** One of the channels of that engine, which run side by side. */
    public DmaEngine dma(int channel, double bytesPerSecond, LinkRoute route) {
        return new DmaEngine(
                this,
                new Unit(stream, Objects.checkIndex(channel, DmaEngine.CHANNELS), Unit.Kind.DMA),
                bytesPerSecond,
                route);
    }

    /** The memory behind one of the operands that the kernel declared. */
    public TensorView view(TensorUse use) {
        return requireNonNull(views.get(use), use.role());
    }

    /** The bytes of all operands but the output, {@code c}. */
    public double bytesToRead() {
        return views.keySet().stream()
                .filter(use -> !use.role().equals("c"))
                .mapToDouble(use -> (double) use.layout().bytes())
                .sum();
    }

    /** A flag from a pipe of one unit to a pipe of another. */
    public Flag crossCoreFlag(String name, PipeKind from, PipeKind to) {
        return new Flag(name, from.ordinal(), to.ordinal(), chip.picos(Constant.CROSS_CORE_FLAG_CYCLES));
    }

    /** A barrier at which this pipe of so many units arrives. */
    public Barrier barrier(String name, PipeKind from, int parties) {
        return new Barrier(name, from.ordinal(), parties, chip.picos(Constant.CROSS_CORE_FLAG_CYCLES));
    }

    public List<Processor> processors() {
        return processors;
    }

    public Traffic traffic() {
        return traffic;
    }

    void add(Unit unit, Program program) {
        int queueDepth = (int) chip.get(Constant.QUEUE_DEPTH);
        long issuePicos = chip.picos(Constant.ISSUE_CYCLES);
        processors.add(new Processor(unit.id(), unit.name(), PipeKind.NAMES, queueDepth, issuePicos, program));
    }

    Mover mover(Mover.Kind kind, int core, PipeKind pipe, double maxBytesPerSecond, LinkRoute route) {
        return new Mover(memory, kind, core, pipe.ordinal(), maxBytesPerSecond, route, traffic, transferLatencies);
    }
}
