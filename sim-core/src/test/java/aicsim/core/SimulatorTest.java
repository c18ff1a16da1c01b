package aicsim.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class SimulatorTest {
    private final Simulator simulator = new Simulator();
    private final List<String> log = new ArrayList<>();

    private Event logging(Phase phase, long rank, String name) {
        return new Event(phase, rank, () -> log.add(name + "@" + simulator.now()));
    }

    @Test
    void ordersByTimeThenPhaseThenRankAndNeverByInsertion() {
        simulator.schedule(logging(Phase.DELIVER, 0, "late"), 9);
        simulator.schedule(logging(Phase.BEGIN, 2, "second"), 5);
        simulator.schedule(logging(Phase.BEGIN, 1, "first"), 5);
        simulator.schedule(logging(Phase.DELIVER, 7, "delivery"), 5);
        simulator.run();
        assertThat(log).containsExactly("delivery@5", "first@5", "second@5", "late@9");
        assertThat(simulator.eventsFired()).isEqualTo(4);
    }

    @Test
    void closesAnInstantAfterItsLastEvent() {
        simulator.schedule(new Event(Phase.DELIVER, 0, () -> simulator.atEndOfInstant(() -> log.add("end"))), 5);
        simulator.schedule(logging(Phase.OBSERVE, 0, "last"), 5);
        simulator.schedule(logging(Phase.DELIVER, 0, "next"), 6);
        simulator.run();
        assertThat(log).containsExactly("last@5", "end", "next@6");
    }

    @Test
    void whatAnEventThrowsReachesTheCaller() {
        simulator.schedule(new Event(Phase.BEGIN, 0, () -> simulator.schedule(logging(Phase.BEGIN, 1, "past"), 4)), 5);
        assertThatThrownBy(simulator::run).hasMessage("event at 4 ps scheduled at 5 ps");
    }

    @Test
    void refusesTimesPastTheHorizon() {
        assertThatThrownBy(() -> simulator.schedule(logging(Phase.BEGIN, 0, "never"), Picos.HORIZON))
                .isInstanceOf(HorizonException.class);
    }

    @Property(seed = "1", tries = 200)
    void movedAndCancelledEventsFireWhereASortedMapHasThem(@ForAll long seed) {
        Random random = new Random(seed);
        Simulator clock = new Simulator();
        List<Integer> fired = new ArrayList<>();
        List<Event> events = IntStream.range(0, 100)
                .mapToObj(i -> new Event(Phase.BEGIN, i, () -> fired.add(i)))
                .toList();
        Map<Integer, Integer> due = new TreeMap<>();
        for (int step = 0; step < 400; step++) {
            int event = random.nextInt(events.size());
            if (random.nextInt(4) == 0) {
                due.remove(event);
                clock.cancel(events.get(event));
            } else {
                due.put(event, random.nextInt(50));
                clock.schedule(events.get(event), due.get(event));
            }
        }
        clock.run();
        assertThat(fired)
                .isEqualTo(due.keySet().stream()
                        .sorted(Comparator.comparing(due::get))
                        .toList());
    }
}
