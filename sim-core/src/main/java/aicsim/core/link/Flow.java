package aicsim.core.link;

import static java.util.Objects.requireNonNull;

import aicsim.core.Picos;
import org.jspecify.annotations.Nullable;

/**
 * Bytes that cross several links at once, at one rate. A flow may put more bytes on one link than on another; its
 * weight on a link is its bytes there over the most that it has on any.
 *
 * <p>Flows that a full link holds back have equal rates, unless that link favours some: see {@link #cross(Link, double,
 * double)}.
 */
public abstract class Flow {
    /** The kind of limit of a flow that only its own {@link #takeAtLeast} holds back. */
    public static final int OWN_LIMIT = 0;

    /** One link of a flow. */
    static final class Hop {
        final Link link;
        final double bytes;
        final @Nullable Hop next;
        double favour = 1;
        double weight;
        int place;

        Hop(Link link, double bytes, @Nullable Hop next) {
            this.link = link;
            this.bytes = bytes;
            this.next = next;
        }
    }

    @Nullable
    Hop hops;

    private double size;
    private double picosAlone;
    private int limitAlone = OWN_LIMIT;

    /** Bytes per picosecond with no other flow about. */
    double rateAlone;

    private boolean isFavoured;

    /** Its rate over that of an ordinary flow that is held back with it. FairShare's levels are rates over this. */
    double pace = 1;

    private int limit;
    private long limitedSince;

    // Its progress while it is loose.
    private double rate;
    private double remaining;
    private long ratedAt;
    long finishAt;

    // Its progress while it rides a clock.
    @Nullable
    VirtualClock clock;

    double endsAtReading;

    /** Its index among the clock's riders, or among the loose flows. */
    int place;

    /** Working state of FairShare. */
    boolean rising;

    /** The last byte has arrived. */
    protected abstract void delivered(long now);

    /** For so long, a link of this kind set the flow's rate. The calls add up to the flow's life. */
    protected void limitedBy(int linkKind, long picos) {}

    /** Routes bytes over a link; before the flow starts. */
    public final void cross(Link link, double bytes) {
        if (bytes > 0) {
            hops = new Hop(link, bytes, hops);
            size = Math.max(size, bytes);
            slowTo(bytes / link.capacity, link.kind());
        }
    }

    /**
     * The same, over a link that favours the flow. While that link is contended, the flow gets {@code times} the rate of an
     * ordinary one, there and on its other links. The favours of links of different kinds multiply.
     */
    public final void cross(Link link, double bytes, double times) {
        cross(link, bytes);
        if (bytes > 0 && times != 1) {
            requireNonNull(hops).favour = times;
            isFavoured = true;
        }
    }

    /** Caps the flow's rate, whatever its links could give; before the flow starts. */
    public final void takeAtLeast(double picos) {
        slowTo(picos, OWN_LIMIT);
    }

    /** The share of the flow, from 0 to 1, that has yet to arrive. */
    public final double shareLeft(long now) {
        return Math.max(0, bytesLeft(now)) / size;
    }

    final double bytesLeft(long now) {
        return clock != null ? clock.bytesLeft(this, now) : remaining - rate * (double) (now - ratedAt);
    }

    private void slowTo(double picos, int linkKind) {
        if (picos > picosAlone) {
            picosAlone = picos;
            limitAlone = linkKind;
        }
    }

    /** Sets off at the rate that the flow would have alone. Even an empty flow takes a picosecond. */
    final void start(long now) {
        size = Math.max(size, 1);
        remaining = size;
        setRateAlone();
        rate = rateAlone;
        ratedAt = now;
        limit = limitAlone;
        limitedSince = now;
        finishAt = now + Picos.roundUp(picosAlone);
        for (Hop hop = hops; hop != null; hop = hop.next) {
            hop.weight = hop.bytes / size;
        }
    }

    /** Whether the flow would be faster alone if it had only to take so long. */
    final boolean isCappedAbove(double picos) {
        return limitAlone == OWN_LIMIT && picosAlone > Math.max(picos, 1);
    }

    /** Replaces the cap, and goes on at the rate that the flow would then have alone. */
    final void recap(double picos, long now) {
        closeLimit(now);
        picosAlone = picos;
        for (Hop hop = hops; hop != null; hop = hop.next) {
            slowTo(hop.bytes / hop.link.capacity, hop.link.kind());
        }
        setRateAlone();
        runFree(now);
    }

    private void setRateAlone() {
        picosAlone = Math.max(picosAlone, 1);
        rateAlone = size / picosAlone;
    }

    /** Before its rate is solved, and while it rides no clock. */
    final void setPace() {
        pace = 1;
        long kindsMet = 0;
        for (Hop hop = isFavoured ? hops : null; hop != null; hop = hop.next) {
            long kind = 1L << hop.link.kind();
            if (hop.link.contended && hop.favour != 1 && (kindsMet & kind) == 0) {
                pace *= hop.favour;
                kindsMet |= kind;
            }
        }
    }

    /** The level at which it reaches the rate that it would have alone. */
    final double top() {
        return rateAlone / pace;
    }

    final void runFree(long now) {
        runAt(rateAlone, limitAlone, now);
    }

    final void runAt(double newRate, int linkKind, long now) {
        if (linkKind != limit) {
            closeLimit(now);
            limit = linkKind;
        }
        if (newRate != rate) {
            remaining = bytesLeft(now);
            ratedAt = now;
            rate = newRate;
            finishAt = now + Math.max(1, Picos.roundUp(remaining / rate));
        }
    }

    /** Takes its progress back from a clock. */
    final void resume(double bytesLeft, double clockRate, long now, long finish) {
        remaining = bytesLeft;
        rate = clockRate;
        ratedAt = now;
        finishAt = finish;
    }

    final void closeLimit(long now) {
        limitedBy(limit, now - limitedSince);
        limitedSince = now;
    }

    /** Whether the flow has stopped at the level at which this link, one of its own, has filled. */
    final boolean isHeldBy(Link link, double level) {
        return !rising && rate == level * pace && limit == link.kind() && find(link) != null;
    }

    final Hop hopOn(Link link) {
        return requireNonNull(find(link));
    }

    private @Nullable Hop find(Link link) {
        Hop hop = hops;
        while (hop != null && hop.link != link) {
            hop = hop.next;
        }
        return hop;
    }
}
