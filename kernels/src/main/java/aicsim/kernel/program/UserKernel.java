package aicsim.kernel.program;

import aicsim.core.Picos;
import aicsim.core.pipe.Program;
import aicsim.hardware.aicore.Engine;
import aicsim.hardware.aicore.Engines;
import aicsim.hardware.aicore.Launch;
import aicsim.hardware.aicore.PipeKind;
import aicsim.hardware.memory.TensorUse;
import aicsim.hardware.memory.TensorView;
import aicsim.input.KeyValues;
import aicsim.input.Names;
import aicsim.input.Place;
import aicsim.kernel.Description;
import aicsim.kernel.Kernel;
import aicsim.kernel.Target;
import aicsim.kernel.emit.Programs;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/** A user's program. Every AI Core runs the same one. */
record UserKernel(
        Place place, Target target, Map<CoreKind, Listing> listings, List<TensorUse> operands, List<Flags.Spec> flags)
        implements Kernel {
    @Override
    public Description description() {
        double flops = cores() * sum(Listing::flops);
        double peak = flops == 0 ? 0 : sum(Listing::flops) / sum(Listing::cubeSecondsAtPeak);
        String sides = listings.keySet().stream().map(Names::of).collect(Collectors.joining(" and "));
        return new Description(sides + " program", flops, peak, KeyValues.NONE, "the instructions were given");
    }

    private double sum(ToDoubleFunction<Listing> figure) {
        return listings.values().stream().mapToDouble(figure).sum();
    }

    @Override
    public Engines engines() {
        if (listings.size() > 1) {
            return Engines.BOTH;
        }
        return listings.containsKey(CoreKind.CUBE) ? Engines.CUBE : Engines.VECTOR;
    }

    @Override
    public int cores() {
        return target.cores();
    }

    @Override
    public double instructionEstimate() {
        return cores()
                * listings.entrySet().stream()
                        .mapToDouble(side ->
                                side.getKey().unitsPerCore() * (side.getValue().steps() + flags.size()))
                        .sum();
    }

    @Override
    public void program(Launch launch) {
        List<TensorView> views = operands.stream().map(launch::view).toList();
        for (int core = 0; core < cores(); core++) {
            programCore(launch, core, views);
        }
    }

    private void programCore(Launch launch, int core, List<TensorView> views) {
        // By flag, then by vector core; empty for a flag that stays on one side.
        List<List<BoundedFlag>> across = flags.stream()
                .map(flag -> CoreKind.of(flag.from()) == CoreKind.of(flag.to())
                        ? List.<BoundedFlag>of()
                        : List.of(BoundedFlag.across(launch, flag), BoundedFlag.across(launch, flag)))
                .toList();
        listings.forEach((side, listing) -> {
            for (int half = 0; half < side.unitsPerCore(); half++) {
                Engine engine = side == CoreKind.CUBE ? launch.cube(core) : launch.vector(core, half);
                UnitState unit = new UnitState(engine, side, core, cores(), half, listing.depth(), views);
                for (int flag = 0; flag < flags.size(); flag++) {
                    List<BoundedFlag> both = across.get(flag);
                    if (both.isEmpty()) {
                        unit.flags.add(List.of(BoundedFlag.within(engine, flags.get(flag))));
                    } else {
                        unit.flags.add(side == CoreKind.CUBE ? both : List.of(both.get(half)));
                    }
                }
                engine.run(checked(listing.root().bind(unit), unit, side));
            }
        });
    }

    /** On-chip work is timed ahead of the clock, where nothing else would stop it from overflowing a {@code long}. */
    private Program checked(Program program, UnitState unit, CoreKind side) {
        if (unit.workPicos >= (double) Picos.HORIZON) {
            throw place.error("the " + Names.of(side) + " core's work adds up to more than the limit of ten days");
        }
        if (unit.workPicos == 0 && !unit.transfers) {
            // Flags alone would take no time, and leave nothing to divide by.
            PipeKind pipe = side == CoreKind.CUBE ? PipeKind.CUBE : PipeKind.VECTOR;
            return program.then(Programs.of(unit.engine.hold(pipe, "the end of the program", 1)));
        }
        return program;
    }
}
