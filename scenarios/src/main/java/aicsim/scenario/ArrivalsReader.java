package aicsim.scenario;

import static aicsim.scenario.ArrivalKeys.CLIENTS;
import static aicsim.scenario.ArrivalKeys.COUNT;
import static aicsim.scenario.ArrivalKeys.PERIOD;
import static aicsim.scenario.ArrivalKeys.PROCESS;
import static aicsim.scenario.ArrivalKeys.RATE;
import static aicsim.scenario.ArrivalKeys.THINK;

import aicsim.core.Picos;
import aicsim.input.Fields;

/** Reads a stream's {@code arrivals} or {@code repeat}. */
final class ArrivalsReader {
    private ArrivalsReader() {}

    static Arrivals read(Fields stream) {
        if (!stream.has(StreamKeys.ARRIVALS)) {
            return new Arrivals.ClosedLoop(1, 0, stream.read(StreamKeys.REPEAT));
        }
        if (stream.has(StreamKeys.REPEAT)) {
            throw stream.error(
                    StreamKeys.REPEAT, "cannot go with arrivals, whose count says how many requests there are");
        }
        Fields keys = stream.read(StreamKeys.ARRIVALS);
        return switch (keys.read(PROCESS)) {
            case FIXED -> new Arrivals.Fixed(gapPicos(keys), keys.read(COUNT));
            case POISSON -> new Arrivals.Poisson(gapPicos(keys), keys.read(COUNT));
            case CLOSED_LOOP -> {
                keys.allowOnly(PROCESS, CLIENTS, THINK, COUNT);
                yield new Arrivals.ClosedLoop(keys.read(CLIENTS), keys.read(THINK), keys.read(COUNT));
            }
            case REPLAY -> new Arrivals.Recorded(ArrivalTimes.read(keys));
        };
    }

    private static double gapPicos(Fields keys) {
        keys.allowOnly(PROCESS, RATE, PERIOD, COUNT);
        if (keys.has(RATE) == keys.has(PERIOD)) {
            throw keys.error(RATE, "give either rate, such as 2000/s, or period, such as 500us");
        }
        return keys.has(RATE) ? Picos.PER_SECOND / keys.read(RATE) : keys.read(PERIOD);
    }
}
