package aicsim.kernel.copy;

import aicsim.core.pipe.Instruction;
import aicsim.hardware.Ints;
import aicsim.hardware.aicore.CubeCore;
import aicsim.hardware.aicore.DmaEngine;
import aicsim.hardware.aicore.Engines;
import aicsim.hardware.aicore.Launch;
import aicsim.hardware.aicore.PipeKind;
import aicsim.hardware.aicore.VectorCore;
import aicsim.hardware.chip.Chip;
import aicsim.hardware.memory.Region;
import aicsim.hardware.memory.TensorUse;
import aicsim.hardware.memory.TensorView;
import aicsim.input.Key;
import aicsim.input.KeyValues;
import aicsim.kernel.Carrier;
import aicsim.kernel.Description;
import aicsim.kernel.Kernel;
import aicsim.kernel.KernelKeys;
import aicsim.kernel.Knob;
import aicsim.kernel.Operands;
import aicsim.kernel.emit.Slots;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;

/** A copy with its route and its tiles. */
final class Copy implements Kernel {
    private final String summary;
    private final Route route;
    private final Walk walk;
    private final CopyTiling tiling;
    private final int units;
    private final int slots;
    private final Set<String> bypass;
    private final TensorUse source;
    private final TensorUse destination;

    Copy(String summary, Route route, Walk walk, int units, int slots, Set<String> bypass, Operands operands) {
        this.summary = summary;
        this.route = route;
        this.walk = walk;
        this.tiling = walk.tiling();
        this.units = units;
        this.slots = slots;
        this.bypass = bypass;
        this.source = operands.input("a", tiling.layout(), tiling.tileRows(), tiling.tileColumns());
        this.destination = operands.output("c", tiling.layout(), tiling.tileRows(), tiling.tileColumns());
    }

    @Override
    public Description description() {
        KeyValues keys = KeyValues.of(CopyOp.ENGINE, carrier()).and(tiling.keys());
        if (engines() == Engines.VECTOR) {
            keys = route.writes() ? keys.with(CopyOp.UB_BUFFERS, slots) : keys;
            keys = keys.with(KernelKeys.VECTOR_CORES, units);
        }
        return new Description(summary, 0, 0, keys.with(KernelKeys.BYPASS, bypass), route.reason());
    }

    @Override
    public List<Knob> knobs() {
        List<Knob> knobs = new ArrayList<>(tiling.knobs());
        List<Key<?>> tile = List.of(CopyOp.TILE_ELEMENTS);
        if (engines() == Engines.VECTOR && route.writes()) {
            knobs.add(Knob.slots(CopyOp.UB_BUFFERS, slots).refitting(tile));
        }
        // Where each core reads everything, their number is part of the work.
        if (walk.access() == Walk.Access.SPLIT) {
            if (engines() == Engines.VECTOR) {
                knobs.add(Knob.scaled(KernelKeys.VECTOR_CORES, units, 1, Integer.MAX_VALUE)
                        .resetting(tile));
            }
            knobs.add(Knob.of(CopyOp.ENGINE, carrier(), List.of(Carrier.values()))
                    .resetting(List.of(CopyOp.TILE_ELEMENTS, CopyOp.UB_BUFFERS, KernelKeys.VECTOR_CORES)));
        }
        knobs.add(Knob.bypass(this));
        return knobs;
    }

    private Carrier carrier() {
        return engines() == Engines.NONE ? Carrier.DMA : Carrier.CORES;
    }

    @Override
    public Engines engines() {
        return route.engines();
    }

    @Override
    public long launchPicos(Chip chip) {
        return engines() == Engines.VECTOR
                ? VectorCore.launchPicos(chip, units)
                : engines().launchPicos(chip);
    }

    @Override
    public int cores() {
        return switch (engines()) {
            case NONE -> 0;
            case CUBE -> units;
            case VECTOR, BOTH -> Ints.ceilDiv(units, Chip.VECTOR_CORES_PER_CORE);
        };
    }

    @Override
    public List<TensorUse> operands() {
        return route.writes() ? List.of(source, destination) : List.of(source);
    }

    @Override
    public double instructionEstimate() {
        return walk.tilesRead(units) * operands().size();
    }

    @Override
    public void program(Launch launch) {
        for (int unit = 0; unit < units; unit++) {
            switch (engines()) {
                case NONE -> {
                    // Reads and writes take turns on the engine, so each runs at twice the rate of the copy.
                    DmaEngine dma = launch.dma(
                            route.bytesPerSecond().orElseThrow() * operands().size());
                    Walk.Visit visit = route.writes() ? readAndWrite(launch, dma) : read(launch, dma::read);
                    dma.run(walk.program(dma, unit, units, visit));
                }
                case CUBE -> {
                    CubeCore cube = launch.cube(unit);
                    cube.run(walk.program(cube, unit, units, read(launch, cube::load)));
                }
                case VECTOR, BOTH -> {
                    VectorCore core = launch.vector(unit);
                    Walk.Visit visit = route.writes() ? throughUb(launch, core) : read(launch, core::load);
                    core.run(core.setUp(0).then(walk.program(core, unit, units, visit)));
                }
            }
        }
    }

    /** Nothing uses the data, so no load waits for a buffer. */
    private Walk.Visit read(Launch launch, BiFunction<String, Region, Instruction> load) {
        TensorView from = launch.view(source);
        return (out, down, across) -> out.add(load.apply("load a", tiling.region(from, down, across)));
    }

    private Walk.Visit readAndWrite(Launch launch, DmaEngine dma) {
        TensorView from = launch.view(source);
        TensorView to = launch.view(destination);
        return (out, down, across) -> {
            out.add(dma.read("load a", tiling.region(from, down, across)).opening());
            out.add(dma.write("store c", tiling.region(to, down, across)).closing());
        };
    }

    private Walk.Visit throughUb(Launch launch, VectorCore core) {
        TensorView from = launch.view(source);
        TensorView to = launch.view(destination);
        Slots ub = Slots.within(core, "UB", slots, PipeKind.VECTOR_MTE2, PipeKind.MTE3);
        return (out, down, across) -> {
            ub.fill(out, core.load("load a", tiling.region(from, down, across)).opening());
            ub.drain(out, core.store("store c", tiling.region(to, down, across)).closing());
        };
    }
}
