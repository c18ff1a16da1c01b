package aicsim.op;

import aicsim.hardware.chip.Chip;
import aicsim.input.Key;
import aicsim.input.KeyValues;
import aicsim.input.Place;
import aicsim.kernel.Kernel;
import aicsim.kernel.KernelKeys;
import aicsim.kernel.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Names the tensors of a scenario that is being written, so that a kernel finds in L2 what the one before it wrote. */
public final class Chain {
    /** The output of the kernel at a position. It is named only when another kernel reads it. */
    private record Output(int writer, String name, long bytes) {}

    private final Target target;
    private final List<KeyValues> kernels = new ArrayList<>();
    private Optional<Output> last = Optional.empty();

    public Chain(Chip chip) {
        this.target = new Target(chip, chip.cores());
    }

    /** Adds a kernel, whose input a is the last output if they are of one size. One that the chip cannot run is refused. */
    public void add(Place place, KeyValues keys, String outputName) {
        Kernel kernel = keys.get(Ops.OP).plan(keys.toFields(place), target);
        Optional<Output> input = last.filter(output -> bytes(kernel, "a").equals(Optional.of(output.bytes)));
        input.ifPresent(output ->
                kernels.set(output.writer, kernels.get(output.writer).with(KernelKeys.TENSOR_C, output.name)));
        last = bytes(kernel, "c").map(bytes -> new Output(kernels.size(), outputName, bytes));
        kernels.add(
                input.map(output -> keys.with(KernelKeys.TENSOR_A, output.name)).orElse(keys));
    }

    /** Those added so far, with the names of their tensors. */
    public List<KeyValues> kernels() {
        return List.copyOf(kernels);
    }

    /** The kernel with its tensors' names made those of one of several streams. */
    public static KeyValues within(String stream, KeyValues kernel) {
        KeyValues renamed = kernel;
        for (Key<String> tensor : List.of(KernelKeys.TENSOR_A, KernelKeys.TENSOR_C)) {
            renamed = kernel.has(tensor) ? renamed.with(tensor, stream + "." + kernel.get(tensor)) : renamed;
        }
        return renamed;
    }

    /** Something came between, so the next kernel reads nothing that is known. */
    public void cut() {
        last = Optional.empty();
    }

    /** Runs a branch. The kernel after it reads what the branch's first did. */
    public void branch(Runnable added) {
        Optional<Output> fork = last;
        added.run();
        last = fork;
    }

    private static Optional<Long> bytes(Kernel kernel, String role) {
        return kernel.operands().stream()
                .filter(use -> use.role().equals(role))
                .map(use -> use.layout().bytes())
                .findFirst();
    }
}
