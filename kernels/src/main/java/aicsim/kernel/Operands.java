package aicsim.kernel;

import aicsim.hardware.memory.Layout;
import aicsim.hardware.memory.TensorUse;
import aicsim.hardware.memory.TensorUse.Caching;
import aicsim.input.Fields;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The keys that say where a kernel's operands are: {@code l2}, {@code bypass} and {@code tensor_<role>}. */
public final class Operands {
    private enum L2State {
        COLD,
        WARM
    }

    private final Fields keys;
    private final Set<String> bypass;
    private final boolean warm;

    /** The {@code bypass} set is the kernel's final choice; see {@link #readBypass}. */
    public Operands(Fields keys, Set<String> bypass) {
        this.keys = keys;
        this.bypass = bypass;
        this.warm = keys.choice("l2", L2State.class).orElse(L2State.COLD) == L2State.WARM;
    }

    /** The keys for operands with these roles. */
    public static List<String> keys(List<String> roles) {
        return Stream.concat(Stream.of("l2", "bypass"), roles.stream().map(role -> "tensor_" + role))
                .toList();
    }

    /** The roles that {@code bypass} lists, if it is given; {@code none} lists none. */
    public static Optional<Set<String>> readBypass(Fields keys, List<String> roles) {
        Map<String, String> choices = new LinkedHashMap<>();
        roles.forEach(role -> choices.put(role, role));
        choices.put("none", "none");
        return keys.get("bypass").map(given -> {
            Set<String> listed = new TreeSet<>();
            given.asList().forEach(role -> listed.add(role.asChoice(choices)));
            listed.remove("none");
            return listed;
        });
    }

    /** The same for a kernel that lacks some of a, b and c. Those are let pass, so one {@code --set} serves all ops. */
    public static Optional<Set<String>> readBypassAmong(Fields keys, List<String> roles) {
        return readBypass(keys, List.of("a", "b", "c"))
                .map(listed -> listed.stream().filter(roles::contains).collect(Collectors.toSet()));
    }

    /** A set of roles as {@code bypass} spells it. */
    public static String spell(Set<String> bypass) {
        return bypass.isEmpty() ? "none" : String.join(" ", new TreeSet<>(bypass));
    }

    public TensorUse input(String role, Layout layout, long tileRows, long tileColumns) {
        return use(role, layout, tileRows, tileColumns, warm ? Caching.WARM : Caching.COLD);
    }

    public TensorUse output(String role, Layout layout, long tileRows, long tileColumns) {
        return use(role, layout, tileRows, tileColumns, Caching.COLD);
    }

    private TensorUse use(String role, Layout layout, long tileRows, long tileColumns, Caching cached) {
        Caching caching = bypass.contains(role) ? Caching.BYPASS : cached;
        return new TensorUse(role, keys.text("tensor_" + role), layout, tileRows, tileColumns, caching);
    }
}
