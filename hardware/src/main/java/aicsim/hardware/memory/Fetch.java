package aicsim.hardware.memory;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Data on its way from HBM into L2. Other readers of it do not fetch it again, and end no earlier. */
final class Fetch {
    private @Nullable List<Transfer> followers;

    /** The transfer that brings the data, until it has. */
    private @Nullable Transfer leader;

    Fetch(Transfer leader) {
        this.leader = leader;
    }

    /** Makes the transfer wait for this fetch, and says whether it has to. */
    boolean hold(Transfer follower) {
        if (leader == null) {
            return false;
        }
        if (followers == null) {
            followers = new ArrayList<>();
            leader.joined();
        }
        followers.add(follower);
        return true;
    }

    /** Whether this transfer, which is being held, was the first to be. */
    boolean isFirstHeld(Transfer follower) {
        return followers != null && followers.get(0).equals(follower);
    }

    void arrive(long now) {
        Transfer bringer = requireNonNull(leader);
        leader = null;
        if (followers != null) {
            followers.forEach(follower -> follower.fetchArrived(now, bringer));
            followers = null;
        }
    }
}
