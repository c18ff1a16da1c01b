package aicsim.result;

import aicsim.hardware.chip.Chip;
import aicsim.hardware.chip.ErrorRange;
import java.util.Optional;

/** The times between which eight in ten real kernels fall. */
public record TimeRange(double lowUs, double highUs) {
    /** Around a kernel's simulated time; empty if the chip's constants were never checked on its op. */
    public static Optional<TimeRange> of(Chip chip, String op, double timeUs) {
        return chip.range(op, ErrorRange.Length.of(timeUs))
                .map(range -> new TimeRange(range.low() * timeUs, range.high() * timeUs));
    }

    public boolean contains(double timeUs) {
        return lowUs <= timeUs && timeUs <= highUs;
    }
}
