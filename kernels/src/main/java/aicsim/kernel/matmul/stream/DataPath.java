package aicsim.kernel.matmul.stream;

import aicsim.core.pipe.Barrier;
import aicsim.hardware.aicore.Launch;
import aicsim.hardware.memory.TensorUse;
import aicsim.kernel.Operands;
import aicsim.kernel.matmul.spec.Footprint;
import aicsim.kernel.matmul.spec.MatmulShape;
import aicsim.kernel.matmul.spec.Side;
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
    private final List<Rewrite> rewrites;
    private final List<Input> inputs;
    private final Output output;
    private final List<TensorUse> tensors;

    public DataPath(Footprint footprint, Schedule schedule, Operands operands) {
        this.footprint = footprint;
        this.schedule = schedule;
        MatmulTensors declaring = new MatmulTensors(footprint, operands);
        InputTensor a = declaring.input(Side.A);
        InputTensor b = declaring.input(Side.B);
        this.output = output(footprint, schedule, declaring);
        Inputs chosen = new Inputs(footprint, declaring, a, b, schedule.cores());
        this.inputs = chosen.inputs();
        this.rewrites = chosen.rewrites();
        this.tensors = declaring.declared();
    }

    private static Output output(Footprint footprint, Schedule schedule, MatmulTensors tensors) {
        MatmulShape shape = footprint.shape();
        Destination destination = new Destination(
                tensors.output(),
                shape.hasEpilogueInput() ? Optional.of(tensors.epilogueInput()) : Optional.empty(),
                footprint);
        Output whole = new DirectStore(destination);
        if (footprint.tiling().viaUb()) {
            whole = new ThroughUb(destination);
        } else if (shape.epilogue().isPresent()) {
            whole = ThroughWorkspace.of(destination, tensors, schedule.cores());
        }
        return schedule.partials() == 0
                ? whole
                : new Reduction(destination, tensors.tileWorkspace("c_parts", schedule.partials()), whole);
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
        for (Rewrite rewrite : rewrites) {
            sum += rewrite.instructions(schedule.cores());
        }
        return sum;
    }

    public void program(Launch launch) {
        Map<String, Barrier> barriers = new HashMap<>();
        for (int core = 0; core < schedule.cores(); core++) {
            CoreSetup site = new CoreSetup(launch, schedule, core, barriers);
            rewrites.forEach(rewrite -> rewrite.open(site));
            List<Input.Feed> feeds = new ArrayList<>();
            inputs.forEach(input -> feeds.add(input.open(site)));
            Output.Sink sink = output.open(site);
            site.run(jobs -> new MainLoop(site.cube, footprint.shape().type(), footprint.tiling(), jobs, feeds, sink));
        }
    }

    private double instructions(Job job) {
        double sum = (double) StepCopy.steps(job, footprint) * MainLoop.mmadsPerStep(job, footprint.tiling());
        for (Input input : inputs) {
            sum += input.instructions(job);
        }
        return sum + output.instructions(job);
    }
}
