package aicsim.hardware.memory;

import java.util.Optional;

/**
 * One operand of one kernel.
 *
 * @param role what the kernel calls it, such as {@code a}; its name, if it has one, is the key {@code tensor_<role>}
 * @param name the same name is the same memory throughout a run; without one it is new memory at every execution
 * @param tileRows with {@code tileColumns}, the step at which the kernel's transfers cut it
 */
public record TensorUse(
        String role, Optional<String> name, Layout layout, long tileRows, long tileColumns, Caching caching) {
    /** How an operand meets L2's contents. */
    public enum Caching {
        /** It is wherever earlier kernels left it. */
        COLD,
        /** At its first use it is in L2, as far as it fits. */
        WARM,
        /** It goes to and from HBM and leaves nothing in L2. */
        BYPASS
    }

    /** A record's own takes Java tens of milliseconds to link, which every command would wait for. */
    @Override
    public int hashCode() {
        return role.hashCode();
    }

    long tileBytes() {
        return Math.min(tileRows, layout.rows()) * layout.bytesOf(Math.min(tileColumns, layout.columns()));
    }
}
