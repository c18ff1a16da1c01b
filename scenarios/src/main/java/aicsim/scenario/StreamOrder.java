package aicsim.scenario;

import static java.util.Objects.requireNonNull;

import aicsim.input.InputException;
import aicsim.input.Names;
import aicsim.op.Ops;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * Checks that streams have names of their own, and that {@code after} and {@code waits_for} let every one of them end. It
 * walks each stream through its requests for as long as nothing holds it up.
 */
final class StreamOrder {
    /** Why a stream cannot go on: it waits for another, as a whole or for one of its kernels. */
    private record Hold(int stream, int other, Optional<Address> tie) {}

    private final List<StreamSpec> streams;
    private final Ties ties;
    private final Map<String, Integer> positions = new LinkedHashMap<>();

    /** How many kernels each stream has got through. */
    private final long[] steps;

    /** A cycle through {@code after} can fall back a request in each tied stream, so more than these show nothing new. */
    private final int requestsWalked;

    private StreamOrder(List<StreamSpec> streams, Ties ties) {
        this.streams = streams;
        this.ties = ties;
        this.steps = new long[streams.size()];
        this.requestsWalked =
                streams.stream().anyMatch(stream -> !stream.after().isEmpty()) ? streams.size() + 1 : 1;
    }

    static Ties check(List<StreamSpec> streams) {
        StreamOrder order = new StreamOrder(streams, new Ties(streams));
        order.checkNames();
        order.walk();
        return order.ties;
    }

    private void checkNames() {
        for (StreamSpec stream : streams) {
            Integer earlier = positions.putIfAbsent(stream.name(), positions.size());
            if (earlier != null) {
                throw stream.keys()
                        .error(
                                StreamKeys.NAME,
                                "duplicate stream name " + Names.quote(stream.name()) + "; the first is at "
                                        + streams.get(earlier).keys().place());
            }
        }
        for (StreamSpec stream : streams) {
            for (String name : stream.after()) {
                if (!positions.containsKey(name)) {
                    throw stream.keys()
                            .error(
                                    StreamKeys.AFTER,
                                    "no stream " + Names.quote(name) + "; " + Names.hint(name, positions.keySet()));
                }
            }
        }
    }

    private void walk() {
        boolean hasMoved = true;
        while (hasMoved) {
            hasMoved = false;
            for (int stream = 0; stream < steps.length; stream++) {
                while (!hasEnded(stream) && hold(stream).isEmpty()) {
                    steps[stream]++;
                    hasMoved = true;
                }
            }
        }
        for (int stream = 0; stream < steps.length; stream++) {
            if (!hasEnded(stream)) {
                throw cycleFrom(stream);
            }
        }
    }

    private boolean hasEnded(int stream) {
        return steps[stream] / length(stream)
                == Math.min(requestsWalked, streams.get(stream).arrivals().count());
    }

    private Optional<Hold> hold(int stream) {
        for (String name : steps[stream] == 0 ? streams.get(stream).after() : List.<String>of()) {
            int other = requireNonNull(positions.get(name));
            if (!hasEnded(other)) {
                return Optional.of(new Hold(stream, other, Optional.empty()));
            }
        }
        long request = steps[stream] / length(stream);
        for (Address tie : ties.of(next(stream))) {
            if (steps[tie.stream()] <= request * length(tie.stream()) + tie.kernel()) {
                return Optional.of(new Hold(stream, tie.stream(), Optional.of(tie)));
            }
        }
        return Optional.empty();
    }

    /** A stream is held only by one that is held itself, so following the holds leads into a cycle. */
    private InputException cycleFrom(int stream) {
        List<Hold> path = new ArrayList<>();
        Hold hold = hold(stream).orElseThrow();
        while (!path.contains(hold)) {
            path.add(hold);
            hold = hold(hold.other).orElseThrow();
        }
        List<Hold> cycle = path.subList(path.indexOf(hold), path.size());
        Hold last = cycle.get(cycle.size() - 1);
        String members = cycle.stream().anyMatch(member -> member.tie.isPresent())
                ? cycle.stream().map(this::spell).collect(Collectors.joining("; "))
                : cycle.stream().map(member -> name(member.stream) + " after ").collect(Collectors.joining())
                        + name(last.other);
        String message = "the streams wait for each other in a cycle: " + members;
        return last.tie.isPresent()
                ? next(last.stream).keys().error(Ops.WAITS_FOR, message)
                : streams.get(last.stream).keys().error(StreamKeys.AFTER, message);
    }

    private String spell(Hold hold) {
        return hold.tie
                .map(tie -> name(hold.stream) + "." + next(hold.stream).name() + " waits for " + ties.name(tie))
                .orElse(name(hold.stream) + " is after " + name(hold.other));
    }

    private KernelSpec next(int stream) {
        return streams.get(stream).kernels().get((int) (steps[stream] % length(stream)));
    }

    private int length(int stream) {
        return streams.get(stream).kernels().size();
    }

    private String name(int stream) {
        return streams.get(stream).name();
    }
}
