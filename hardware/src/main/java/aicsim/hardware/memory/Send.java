package aicsim.hardware.memory;

import static java.util.Objects.requireNonNull;

import aicsim.core.Picos;
import aicsim.core.link.Flow;
import aicsim.core.pipe.Operation.Completion;
import org.jspecify.annotations.Nullable;

/** Bytes that go from a core's own buffer to another rank. That is no traffic on this chip. */
final class Send extends Flow {
    private final Mover mover;
    private @Nullable Completion completion;

    Send(Mover mover) {
        this.mover = mover;
    }

    void begin(long bytes, Completion whenDone) {
        completion = whenDone;
        takeAtLeast((double) bytes / mover.maxBytesPerSecond() * Picos.PER_SECOND);
        mover.route().cross(this, mover.memory(), (double) bytes);
        mover.memory().network.start(this);
    }

    @Override
    protected void limitedBy(int linkKind, long picos) {
        int limit = linkKind == OWN_LIMIT ? mover.route().pace().ordinal() : linkKind;
        mover.traffic().countLimit(mover.pipe(), limit, picos);
        requireNonNull(completion).heldBy(limit, picos);
    }

    @Override
    protected void delivered(long now) {
        requireNonNull(completion).complete(0);
    }
}
