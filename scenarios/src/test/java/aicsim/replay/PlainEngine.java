package aicsim.replay;

import aicsim.core.Event;
import aicsim.core.Phase;
import aicsim.core.Simulator;
import aicsim.core.pipe.Barrier;
import aicsim.core.pipe.Code;
import aicsim.core.pipe.Instruction;
import aicsim.core.pipe.Processor;
import aicsim.core.pipe.Signal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The oracle for {@link Execution}: it never looks ahead of the clock. Every issue, every end of an instruction and
 * every set is an event, flags are plain counters, and queues are plain lists.
 */
final class PlainEngine {
    private final Simulator simulator;
    private final Map<Signal, Integer> counts = new HashMap<>();
    private final List<Lane> lanes = new ArrayList<>();

    /** When each instruction landed, by unit and pipe. */
    final Map<String, List<Long>> landings = new TreeMap<>();

    long end;

    PlainEngine(Simulator simulator, List<Processor> processors, long start) {
        this.simulator = simulator;
        processors.forEach(processor -> at(start + processor.issuePicos(), new Issuer(processor)::issue));
    }

    static String key(Processor processor, int pipe) {
        return processor.name() + " " + processor.pipeNames().get(pipe);
    }

    private void at(long time, Runnable action) {
        simulator.schedule(new Event(Phase.ADVANCE, 0, action), time);
    }

    private final class Issuer {
        final Processor processor;
        final Deque<Instruction> program = new ArrayDeque<>();
        final Map<Integer, Lane> pipes = new HashMap<>();
        boolean stalled;

        Issuer(Processor processor) {
            this.processor = processor;
            for (Code code = new Code(processor.program()); code.refill(); ) {
                for (int i = 0; i < code.size(); i++) {
                    program.add(code.get(i));
                }
            }
        }

        void issue() {
            if (program.isEmpty()) {
                return;
            }
            Lane lane = pipes.computeIfAbsent(program.getFirst().pipe(), pipe -> new Lane(this));
            stalled = lane.queue.size() == processor.queueDepth();
            if (!stalled) {
                Instruction next = program.removeFirst();
                lane.queue.add(next);
                at(simulator.now() + next.holdsIssuePicos() + processor.issuePicos(), this::issue);
                lane.step();
            }
        }
    }

    private final class Lane {
        final Issuer issuer;
        final Deque<Instruction> queue = new ArrayDeque<>();
        boolean busy;
        long landed;

        Lane(Issuer issuer) {
            this.issuer = issuer;
            lanes.add(this);
        }

        void step() {
            if (busy || queue.isEmpty()) {
                return;
            }
            Instruction head = queue.getFirst();
            switch (head.kind()) {
                case WORK -> {
                    busy = true;
                    at(simulator.now() + head.picos(), () -> finish(head.latency()));
                }
                case OPERATION -> {
                    busy = true;
                    Runnable begin = () -> head.operation().begin(this::finish);
                    simulator.schedule(
                            new Event(Phase.BEGIN, issuer.processor.rank(head.pipe()), begin), simulator.now());
                }
                case SET -> {
                    at(Math.max(simulator.now(), landed) + head.signal().delay(), () -> raise(head.signal()));
                    leave();
                }
                case WAIT -> {
                    if (take(head.signal())) {
                        leave();
                    }
                }
            }
        }

        void finish(long latency) {
            landed = Math.max(landed, simulator.now() + latency);
            landings.computeIfAbsent(key(issuer.processor, queue.getFirst().pipe()), key -> new ArrayList<>())
                    .add(landed);
            busy = false;
            leave();
        }

        void leave() {
            queue.removeFirst();
            end = Math.max(end, Math.max(landed, simulator.now()));
            if (issuer.stalled) {
                issuer.stalled = false;
                at(simulator.now(), issuer::issue);
            }
            step();
        }
    }

    private void raise(Signal signal) {
        counts.merge(signal, 1, Integer::sum);
        for (Lane lane : lanes) {
            lane.step();
        }
    }

    private boolean take(Signal signal) {
        int count = counts.getOrDefault(signal, 0);
        if (signal instanceof Barrier barrier) {
            return count >= barrier.parties();
        }
        counts.put(signal, Math.max(0, count - 1));
        return count > 0;
    }
}
