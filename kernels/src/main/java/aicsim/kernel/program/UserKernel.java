package aicsim.kernel.program;

import aicsim.hardware.aicore.Engine;
import aicsim.hardware.aicore.Engines;
import aicsim.hardware.aicore.Launch;
import aicsim.hardware.memory.TensorUse;
import aicsim.hardware.memory.TensorView;
import aicsim.input.KeyValues;
import aicsim.input.Names;
import aicsim.input.Place;
import aicsim.input.Warnings;
import aicsim.kernel.Description;
import aicsim.kernel.Kernel;
import aicsim.kernel.Knob;
import aicsim.kernel.Target;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** A user's program. Every AI Core runs the same one. */
record UserKernel(
        Place place,
        Target target,
        Map<CoreKind, Listing> listings,
        List<TensorUse> operands,
        List<Flags.Spec> flags,
        List<Knob> knobs,
        Census.Totals totals)
        implements Kernel {
    static final String MORE_EFFORT =
            "a detailed run checks all, and --max-instructions makes a sampled one check more";

    @Override
    public Description description() {
        double peak = totals.flops() == 0 ? 0 : totals.flops() / totals.cubeSecondsAtPeak();
        String sides = listings.keySet().stream().map(Names::of).collect(Collectors.joining(" and "));
        return new Description(sides + " program", totals.flops(), peak, KeyValues.NONE, "the instructions were given");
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
        return totals.steps();
    }

    @Override
    public Warnings review(double effort) {
        return listings.entrySet().stream()
                .map(side -> WrapCheck.of(side.getKey(), side.getValue(), cores(), effort))
                .reduce(RaceCheck.of(place, listings, flags, cores(), effort), Warnings::and);
    }

    @Override
    public void program(Launch launch) {
        List<TensorView> views = operands.stream().map(launch::view).toList();
        Barriers barriers = new Barriers(launch, listings, cores());
        List<UnitProgram.Side> sides = new ArrayList<>();
        listings.forEach((kind, listing) -> sides.add(new UnitProgram.Side(
                place,
                kind,
                listing,
                cores(),
                views,
                barriers,
                new ArrayList<>(Collections.nCopies(listing.commands(), null)))));
        for (int core = 0; core < cores(); core++) {
            programCore(launch, core, sides);
        }
    }

    private void programCore(Launch launch, int core, List<UnitProgram.Side> sides) {
        // By flag, then by vector core; empty for a flag that stays on one side.
        BoundedFlag[][] across = flags.stream()
                .map(flag -> flag.isAcross()
                        ? new BoundedFlag[] {BoundedFlag.across(launch, flag), BoundedFlag.across(launch, flag)}
                        : new BoundedFlag[0])
                .toArray(BoundedFlag[][]::new);
        for (UnitProgram.Side side : sides) {
            boolean isCube = side.kind() == CoreKind.CUBE;
            for (int half = 0; half < side.kind().unitsPerCore(); half++) {
                Engine engine = isCube ? launch.cube(core) : launch.vector(core, half);
                BoundedFlag[][] ends = across.clone();
                for (int flag = 0; flag < ends.length; flag++) {
                    if (!flags.get(flag).isAcross()) {
                        ends[flag] = new BoundedFlag[] {BoundedFlag.within(engine, flags.get(flag))};
                    } else if (!isCube) {
                        ends[flag] = new BoundedFlag[] {across[flag][half]};
                    }
                }
                engine.run(new UnitProgram(side, engine, core, half, ends));
            }
        }
    }
}
