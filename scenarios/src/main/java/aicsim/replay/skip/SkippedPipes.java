package aicsim.replay.skip;

import aicsim.core.pipe.PipeAccount;
import aicsim.hardware.aicore.PipeKind;
import java.util.List;
import java.util.stream.Stream;

/** What one unit's pipes would have done in its gaps: half of each as in the window before, and half as in the one after. */
final class SkippedPipes {
    private final List<PipeAccount> sums = none();
    private List<PipeAccount> window = none();
    private double windowWork = 1;
    private double charged;

    static List<PipeAccount> none() {
        int pipes = PipeKind.ALL.size();
        return Stream.generate(() -> new PipeAccount(pipes)).limit(pipes).toList();
    }

    /** Takes the accounts of a window of so much work, before which the unit had left out so much in all. */
    void measured(List<PipeAccount> accounts, double work, double skipped) {
        chargeUpTo((charged + skipped) / 2);
        window = accounts;
        windowWork = work;
        chargeUpTo(skipped);
    }

    /** By pipe, for all the work that was left out. */
    List<PipeAccount> finish(double skipped) {
        chargeUpTo(skipped);
        return sums;
    }

    private void chargeUpTo(double skipped) {
        for (int pipe = 0; pipe < sums.size(); pipe++) {
            sums.get(pipe).add(window.get(pipe).times((skipped - charged) / windowWork));
        }
        charged = skipped;
    }
}
