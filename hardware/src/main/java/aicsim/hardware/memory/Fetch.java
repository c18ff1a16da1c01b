package aicsim.hardware.memory;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Data on its way from HBM into L2. Other readers of it do not fetch it again, and end no earlier. */
final class Fetch {
    private @Nullable List<Transfer> followers;
    private boolean arrived;

    /** Makes the transfer wait for this fetch, and says whether it has to. */
    boolean hold(Transfer follower) {
        if (arrived) {
            return false;
        }
        if (followers == null) {
            followers = new ArrayList<>();
        }
        followers.add(follower);
        return true;
    }

    void arrive(long now) {
        arrived = true;
        if (followers != null) {
            followers.forEach(follower -> follower.fetchArrived(now));
            followers = null;
        }
    }
}
