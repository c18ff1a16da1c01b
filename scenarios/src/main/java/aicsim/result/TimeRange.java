package aicsim.result;

import aicsim.hardware.chip.Chip;
import aicsim.hardware.chip.ErrorRange;
import java.util.Optional;
import java.util.stream.Stream;

/** The times between which eight in ten real kernels fall. */
public record TimeRange(double lowUs, double highUs) {
    /** Around a kernel's simulated time; empty if the chip's constants were never checked on its op. */
    public static Optional<TimeRange> of(Chip chip, String op, double timeUs) {
        return chip.range(op, ErrorRange.Length.of(timeUs))
                .map(range -> new TimeRange(range.low() * timeUs, range.high() * timeUs));
    }

    /** Of times that follow each other, as if all erred the same way; empty if one of them is unchecked. */
    public static Optional<TimeRange> sum(Stream<Optional<TimeRange>> parts) {
        return parts.reduce(
                Optional.of(new TimeRange(0, 0)),
                (sum, part) -> sum.flatMap(a -> part.map(b -> new TimeRange(a.lowUs + b.lowUs, a.highUs + b.highUs))));
    }

    public TimeRange times(double factor) {
        return new TimeRange(factor * lowUs, factor * highUs);
    }

    public boolean contains(double timeUs) {
        return lowUs <= timeUs && timeUs <= highUs;
    }
}
