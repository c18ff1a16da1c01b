package aicsim.kernel.matmul.spec;

import aicsim.input.Type;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** One of a matmul's two inputs. */
public enum Side {
    A,
    B;

    public static final List<Side> BOTH = List.of(A, B);

    /** Either side, or {@code none}. */
    public static final Type<Optional<Side>> OR_NONE = Type.choice(
            new TreeMap<>(Map.of("a", Optional.of(A), "b", Optional.of(B), "none", Optional.<Side>empty())));

    public String role() {
        return this == A ? "a" : "b";
    }

    public Side other() {
        return this == A ? B : A;
    }
}
