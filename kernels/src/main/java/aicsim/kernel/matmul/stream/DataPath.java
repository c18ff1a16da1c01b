package aicsim.kernel.matmul.stream;

import aicsim.core.pipe.Barrier;
import aicsim.hardware.aicore.Launch;
import aicsim.hardware.chip.Chip;
import aicsim.hardware.chip.Constant;
import aicsim.hardware.memory.TensorUse;
import aicsim.kernel.Operands;
import aicsim.kernel.matmul.spec.Footprint;
import aicsim.kernel.matmul.spec.MatmulShape;
import aicsim.kernel.matmul.spec.Side;
import aicsim.kernel.matmul.spec.StorePath;
import aicsim.kernel.matmul.work.Job;
import aicsim.kernel.matmul.work.Schedule;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A matmul's tensors, and the inputs and output that its tiling puts around the main loop. Immutable. */
public final class DataPath {
    private final Footprint footprint;
    private final Schedule schedule;
    private final List<NdToNz> rewrites;
    private final List<InputPath> inputs;
    private final OutputPath output;
    private final List<TensorUse> tensors;

    public DataPath(Footprint footprint, Schedule schedule, Operands operands) {
        this.footprint = footprint;
        this.schedule = schedule;
        MatmulTensors declared = new MatmulTensors(footprint, schedule.cores(), operands);
        InputTensor a = declared.input(Side.A);
        InputTensor b = declared.input(Side.B);
        this.output = output(footprint, schedule, declared);
        InputPlanner planner = new InputPlanner(footprint, declared, a, b, schedule);
        this.inputs = planner.inputs();
        this.rewrites = planner.rewrites();
        this.tensors = declared.all();
    }

    private static OutputPath output(Footprint footprint, Schedule schedule, MatmulTensors tensors) {
        MatmulShape shape = footprint.shape();
        OutputTensor c = new OutputTensor(
                tensors.output(),
                shape.hasEpilogueInput() ? Optional.of(tensors.epilogueInput()) : Optional.empty(),
                footprint);
        StorePath path = footprint.tiling().storeVia();
        if (footprint.tiling().holdsStrips()
                || (path == StorePath.WORKSPACE && shape.quantisesRows() && schedule.partials() == 0)) {
            return new FinishedAtEnd(c, tensors.sumsOfOutput());
        }
        OutputPath whole = new DirectStore(c);
        if (path == StorePath.UB) {
            whole = new ThroughUb(c);
        } else if (path == StorePath.WORKSPACE || shape.epilogue().isPresent()) {
            whole = ThroughWorkspace.of(c, tensors, schedule.cores());
        }
        return schedule.partials() == 0
                ? whole
                : new SplitKReduction(c, tensors.tileWorkspace("c_parts", schedule.partials()), whole);
    }

    /** The scalar work with which each core begins. */
    public static double startCycles(MatmulShape shape, Chip chip) {
        return chip.get(Constant.MATMUL_START_CYCLES)
                + (shape.hasIntegerWeights() ? chip.get(Constant.QUANT_START_CYCLES) : 0);
    }

    /** A, B and C, and then any scales and workspaces. */
    public List<TensorUse> tensors() {
        return tensors;
    }

    public boolean usesVectorCores() {
        return !(output instanceof DirectStore)
                || !rewrites.isEmpty()
                || footprint.shape().convertsWeights();
    }

    public double instructionEstimate() {
        double sum = schedule.work().sum(this::instructions);
        for (NdToNz rewrite : rewrites) {
            sum += rewrite.instructions(schedule.cores());
        }
        return sum;
    }

    public void program(Launch launch) {
        Map<String, Barrier> barriers = new HashMap<>();
        for (int core = 0; core < schedule.cores(); core++) {
            CoreSetup setup = new CoreSetup(launch, footprint, schedule, core, barriers);
            rewrites.forEach(rewrite -> rewrite.open(setup));
            List<InputPath.Feed> feeds = new ArrayList<>();
            inputs.forEach(input -> feeds.add(input.open(setup)));
            OutputPath.Sink sink = output.open(setup);
            setup.run(jobs -> new MainLoop(setup, footprint.shape().type(), jobs, feeds, sink));
        }
    }

    private double instructions(Job job) {
        double sum = (double) L0Copies.steps(job, footprint) * MainLoop.mmadsPerStep(job, footprint.tiling());
        for (InputPath input : inputs) {
            sum += input.instructions(job);
        }
        return sum + output.instructions(job);
    }
}
