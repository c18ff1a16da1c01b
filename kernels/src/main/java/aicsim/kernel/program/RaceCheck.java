package aicsim.kernel.program;

import aicsim.hardware.chip.Constant;
import aicsim.input.Place;
import aicsim.input.Warnings;
import aicsim.kernel.Target;
import aicsim.kernel.program.Statement.Command;
import java.util.List;
import java.util.Map;

/** Refuses a program that has a race on any core. Of the cores that use the same slots in the same order, one is run. */
final class RaceCheck extends Survey {
    private RaceCheck() {
        super(Double.POSITIVE_INFINITY);
    }

    /** Warns if so many statements are too few to finish. */
    static Warnings of(
            Place place, Map<CoreKind, Listing> listings, List<Flags.Spec> flags, Target target, double effort) {
        // A unit flag has its wait before the instruction here, and after it on the chip.
        int queueDepth = 2 * (int) target.chip().get(Constant.QUEUE_DEPTH);
        double left = effort;
        for (Cores alike : new RaceCheck().alikeCores(listings.values(), target.cores())) {
            SlotHistory history = new SlotHistory(alike.first());
            left -= (double) new HappensBefore(listings, flags, alike.first(), queueDepth, history).run(left);
            history.requireFilled();
            if (left <= 0) {
                return Warnings.remark(
                        place,
                        "races",
                        "buffers: the check for races stopped part of the way through core " + alike.first() + "; "
                                + UserKernel.MORE_EFFORT);
            }
        }
        return Warnings.NONE;
    }

    @Override
    boolean isSteady(Command command, long varying) {
        return command.unitFlag().stream().allMatch(flag -> isSteady(flag, varying))
                && command.accesses().stream().allMatch(access -> isSteady(access.slot(), varying));
    }
}
