package aicsim.validate;

import aicsim.core.HorizonException;
import aicsim.core.pipe.DeadlockException;
import aicsim.input.InputException;
import aicsim.study.Parallel;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;

/** What came of many cases, in their order. No failure of one stops the others, not even a fault of ours. */
public record Attempts<R>(List<R> results, List<BadRow> badRows) {
    /** {@code done} is told of each case, on the caller's thread. */
    static <C, R> Attempts<R> of(
            Iterator<C> cases, Function<C, CaseOrigin> origin, Function<C, R> work, Parallel parallel, Runnable done) {
        Attempts<R> all = new Attempts<>(new ArrayList<>(), new ArrayList<>());
        parallel.map(cases, next -> attempt(next, origin.apply(next), work), one -> {
            all.results.addAll(one.results);
            all.badRows.addAll(one.badRows);
            done.run();
        });
        return all;
    }

    private static <C, R> Attempts<R> attempt(C next, CaseOrigin origin, Function<C, R> work) {
        String reason;
        try {
            return new Attempts<>(List.of(work.apply(next)), List.of());
        } catch (InputException | HorizonException | DeadlockException e) {
            String message = String.valueOf(e.getMessage());
            String place = origin.place() + ": ";
            reason = message.startsWith(place) ? message.substring(place.length()) : message;
        } catch (RuntimeException e) {
            reason = "internal error; please report it with this case: "
                    + e.getClass().getName();
        }
        return new Attempts<>(List.of(), List.of(new BadRow(origin, reason)));
    }
}
