package aicsim.kernel.program;

import aicsim.hardware.aicore.CubeCore;
import aicsim.hardware.aicore.Engine;
import aicsim.hardware.aicore.VectorCore;
import aicsim.hardware.memory.TensorView;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** One unit during one launch: all that its statements refer to. */
final class UnitState {
    /** The variables that every formula has, in the order of their places; each loop has a place after them. */
    static final List<String> FIXED_VARIABLES = List.of("core", "cores", "half");

    final Engine engine;
    final long[] variables;
    final List<TensorView> tensors;

    /** By the flag's number. The cube core has two of a flag that it shares with the vector cores: one for each. */
    final List<List<BoundedFlag>> flags = new ArrayList<>();

    /** The sum of the durations that are known beforehand. */
    double workPicos;

    /** Whether it has any load or store. */
    boolean transfers;

    private final int unit;
    private final int units;
    private final long[] transfersMade;

    UnitState(Engine engine, CoreKind side, int core, int cores, int half, int depth, List<TensorView> tensors) {
        this.engine = engine;
        this.variables = Arrays.copyOf(new long[] {core, cores, half}, FIXED_VARIABLES.size() + depth);
        this.tensors = tensors;
        this.unit = core * side.unitsPerCore() + half;
        this.units = cores * side.unitsPerCore();
        this.transfersMade = new long[2 * tensors.size()];
    }

    CubeCore cube() {
        return (CubeCore) engine;
    }

    VectorCore vector() {
        return (VectorCore) engine;
    }

    void passTiles(int tensor, boolean isStore, long count) {
        transfersMade[2 * tensor + (isStore ? 1 : 0)] += count;
    }

    /** The units take a tensor's tiles in turn, for their loads and again for their stores. */
    long nextTile(int tensor, boolean isStore) {
        return transfersMade[2 * tensor + (isStore ? 1 : 0)]++ * units + unit;
    }
}
