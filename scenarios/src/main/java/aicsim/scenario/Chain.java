package aicsim.scenario;

import aicsim.hardware.chip.Chip;
import aicsim.input.Fields;
import aicsim.input.Place;
import aicsim.kernel.Kernel;
import aicsim.kernel.Target;
import java.util.Map;
import java.util.Optional;

/** Names the tensors of a scenario that is being written, so that a kernel finds in L2 what the one before it wrote. */
public final class Chain {
    /** The output of a kernel that was added. It is named only when another kernel reads it. */
    public record Output(Map<String, Object> writer, String name, long bytes) {}

    private final Target target;
    private Optional<Output> last = Optional.empty();

    public Chain(Chip chip) {
        this.target = new Target(chip, chip.cores());
    }

    /**
     * Makes the last output the kernel's input a, if they are of one size, by adding to the keys of both kernels.
     * A kernel that the chip cannot run is refused.
     */
    public void add(Place place, Map<String, Object> keys, String outputName) {
        Fields fields = Fields.of(place, keys);
        Kernel kernel = Ops.of(fields).plan(fields, target);
        last.filter(output -> bytes(kernel, "a").equals(Optional.of(output.bytes)))
                .ifPresent(output -> {
                    output.writer.put("tensor_c", output.name);
                    keys.put("tensor_a", output.name);
                });
        last = bytes(kernel, "c").map(bytes -> new Output(keys, outputName, bytes));
    }

    /** Something came between, so the next kernel reads nothing that is known. */
    public void cut() {
        last = Optional.empty();
    }

    /** Runs a branch. The kernel after it reads what the branch's first did. */
    public void branch(Runnable kernels) {
        Optional<Output> fork = last;
        kernels.run();
        last = fork;
    }

    private static Optional<Long> bytes(Kernel kernel, String role) {
        return kernel.operands().stream()
                .filter(use -> use.role().equals(role))
                .map(use -> use.layout().bytes())
                .findFirst();
    }
}
