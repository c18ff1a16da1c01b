package aicsim.kernel;

import aicsim.hardware.memory.Layout;
import aicsim.hardware.memory.TensorUse;
import aicsim.hardware.memory.TensorUse.Caching;
import aicsim.input.Fields;
import aicsim.input.Names;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The keys that say where a kernel's operands are: {@code l2}, {@code bypass} and {@code tensor_<role>}. */
public final class Operands {

    private final Fields keys;
    private final Set<String> bypass;
    private final boolean warm;

    /** The {@code bypass} set is the kernel's final choice. */
    public Operands(Fields keys, Set<String> bypass) {
        this.keys = keys;
        this.bypass = bypass;
        this.warm = keys.read(KernelKeys.L2) == KernelKeys.L2State.WARM;
    }

    /** What {@code bypass} lists of a kernel that lacks some of a, b and c. Those are let pass, so one {@code --set} serves all ops. */
    public static Optional<Set<String>> readBypassAmong(Fields keys, List<String> roles) {
        return keys.get(KernelKeys.BYPASS)
                .map(listed -> listed.stream().filter(roles::contains).collect(Collectors.toSet()));
    }

    public TensorUse input(String role, Layout layout, long tileRows, long tileColumns) {
        return use(role, layout, tileRows, tileColumns, warm ? Caching.WARM : Caching.COLD);
    }

    public TensorUse output(String role, Layout layout, long tileRows, long tileColumns) {
        return use(role, layout, tileRows, tileColumns, Caching.COLD);
    }

    private TensorUse use(String role, Layout layout, long tileRows, long tileColumns, Caching cached) {
        Caching caching = bypass.contains(role) ? Caching.BYPASS : cached;
        Optional<String> name = keys.text(KernelKeys.tensorKey(role)).map(Names::composed);
        return new TensorUse(role, name, layout, tileRows, tileColumns, caching);
    }
}
