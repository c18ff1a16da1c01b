package aicsim.kernel.matmul.stream;

import aicsim.hardware.memory.TensorUse;
import aicsim.kernel.matmul.spec.Footprint;
import aicsim.kernel.matmul.spec.MatmulShape;
import aicsim.kernel.matmul.spec.Side;
import aicsim.kernel.matmul.spec.Tiling;
import aicsim.kernel.matmul.work.Schedule;
import aicsim.kernel.matmul.work.Strips;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Chooses how each operand of a tiling gets to L0. */
final class InputPlanner {
    private final Footprint footprint;
    private final MatmulShape shape;
    private final Tiling tiling;
    private final MatmulTensors tensors;
    private final List<NdToNz> rewrites = new ArrayList<>();
    private final List<InputPath> inputs = new ArrayList<>();

    /** The scales that stream, in one slot together. */
    private final List<InputTensor> scales = new ArrayList<>();

    InputPlanner(Footprint footprint, MatmulTensors tensors, InputTensor a, InputTensor b, Schedule schedule) {
        this.footprint = footprint;
        this.shape = footprint.shape();
        this.tiling = footprint.tiling();
        this.tensors = tensors;
        if (schedule.work() instanceof Strips strips) {
            inputs.add(new StripInput(asLoaded(a), strips, footprint));
            inputs.add(new StripInput(asLoaded(b), strips, footprint));
        } else if (loads(Side.A) && loads(Side.B) && tiling.l1Ka() == tiling.l1Kb()) {
            inputs.add(new StreamedInput("L1", List.of(asLoaded(a), asLoaded(b)), tiling.l1Ka(), true, footprint));
            scales.addAll(scalesOf(a));
            scales.addAll(scalesOf(b));
        } else {
            add(a, schedule.cores());
            add(b, schedule.cores());
        }
        if (!scales.isEmpty()) {
            inputs.add(new StreamedInput("L1 scales", List.copyOf(scales), tiling.scaleL1K(), false, footprint));
        }
    }

    List<InputPath> inputs() {
        return List.copyOf(inputs);
    }

    List<NdToNz> rewrites() {
        return List.copyOf(rewrites);
    }

    /** A tile's span opens with its first load or, if it may have none, with its first copy of A. */
    private void add(InputTensor operand, int cores) {
        Side side = operand.side();
        if (tiling.isResident(side)) {
            List<InputTensor> held = new ArrayList<>(List.of(asLoaded(operand)));
            held.addAll(scalesOf(operand));
            inputs.add(new ResidentInput(held, side == Side.A && !loads(Side.B), footprint));
            return;
        }
        scales.addAll(scalesOf(operand));
        boolean opens = side == Side.A || !loads(Side.A);
        inputs.add(
                loads(side)
                        ? new StreamedInput(
                                "L1 " + side, List.of(asLoaded(operand)), tiling.l1K(side), opens, footprint)
                        : converted(operand, cores));
    }

    /** Whether MTE2 streams the operand itself. */
    private boolean loads(Side side) {
        return !tiling.isResident(side) && shape.storedType(side) == shape.type();
    }

    private InputTensor asLoaded(InputTensor operand) {
        if (!tiling.nd2nz().contains(operand.side().role())) {
            return operand;
        }
        TensorUse nz = tensors.blockedCopyOf(operand.use());
        rewrites.add(new NdToNz(operand.use(), nz, footprint));
        return operand.in(nz);
    }

    private List<InputTensor> scalesOf(InputTensor operand) {
        return shape.type().isMicroscaled() ? List.of(tensors.scalesOf(operand, tiling.scaleL1K())) : List.of();
    }

    private InputPath converted(InputTensor weights, int cores) {
        boolean scaledHere = shape.typeB().isMicroscaled() && !shape.type().isMicroscaled();
        WeightConversion conversion = new WeightConversion(
                weights,
                scaledHere ? Optional.of(tensors.scalesOf(weights, tiling.l1Kb())) : Optional.empty(),
                footprint);
        return footprint.chip().family().linksCubeAndVector()
                ? new ConvertedOnChip(conversion)
                : ConvertedInMemory.of(conversion, tensors, cores);
    }
}
