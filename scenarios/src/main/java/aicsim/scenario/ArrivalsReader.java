package aicsim.scenario;

import aicsim.core.Picos;
import aicsim.input.Fields;
import aicsim.input.Quantity;
import aicsim.input.Value;
import java.util.List;

/** Reads a stream's {@code arrivals} or {@code repeat}. */
final class ArrivalsReader {
    private static final int MAX_REQUESTS = 1_000_000_000;
    private static final int MAX_CLIENTS = 100_000;

    private enum Kind {
        FIXED,
        POISSON,
        CLOSED_LOOP,
        REPLAY
    }

    private ArrivalsReader() {}

    static Arrivals read(Fields stream) {
        if (!stream.has("arrivals")) {
            return new Arrivals.ClosedLoop(
                    1, 0, stream.integer("repeat", 1, MAX_REQUESTS).orElse(1));
        }
        if (stream.has("repeat")) {
            throw stream.error("repeat", "cannot go with arrivals, whose count says how many requests there are");
        }
        Fields keys = stream.require("arrivals").asFields();
        return switch (keys.require("process").asChoice(Kind.class)) {
            case FIXED -> new Arrivals.Fixed(gapPicos(keys), count(keys));
            case POISSON -> new Arrivals.Poisson(gapPicos(keys), count(keys));
            case CLOSED_LOOP -> {
                keys.allowOnly(List.of("process", "clients", "think", "count"));
                int clients = keys.integer("clients", 1, MAX_CLIENTS).orElse(1);
                yield new Arrivals.ClosedLoop(
                        clients, keys.get("think").map(Value::asPicos).orElse(0L), count(keys));
            }
            case REPLAY -> new Arrivals.Recorded(ArrivalTimes.read(keys));
        };
    }

    private static int count(Fields keys) {
        return keys.require("count").asInt(1, MAX_REQUESTS);
    }

    private static double gapPicos(Fields keys) {
        keys.allowOnly(List.of("process", "rate", "period", "count"));
        if (keys.has("rate") == keys.has("period")) {
            throw keys.error("rate", "give either rate, such as 2000/s, or period, such as 500us");
        }
        return keys.has("rate")
                ? Picos.PER_SECOND / keys.require("rate").as(Quantity.RATE, 1e-3, 1e12)
                : keys.require("period").as(Quantity.DURATION, 1, (double) Picos.HORIZON);
    }
}
