package aicsim.serve.engine;

import aicsim.serve.EngineLimits;
import aicsim.serve.Policy.Duty;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/**
 * vLLM's V1 scheduler. It has no phases: running tickets go first, in the order of their admission, and waiting ones get what
 * is left of the budget. It knows nothing of time.
 */
final class Scheduler {
    private final EngineLimits limits;
    private final BlockPool pool;
    private final List<Ticket> running = new ArrayList<>();
    private final Deque<Ticket> waiting = new ArrayDeque<>();

    Scheduler(EngineLimits limits) {
        this.limits = limits;
        this.pool = new BlockPool(limits);
    }

    /** Takes a ticket that can fit. */
    void add(Ticket ticket) {
        waiting.addLast(ticket);
    }

    int running() {
        return running.size();
    }

    int waiting() {
        return waiting.size();
    }

    int blocksHeld() {
        return limits.blocks() - pool.free();
    }

    /** The next step of a lane that has none under way; empty if there is nothing for it to do. */
    List<Turn> schedule(Duty duty) {
        List<Turn> turns = new ArrayList<>(running.size() + 1);
        int budget = limits.stepTokens();
        int wereRunning = running.size();
        for (int i = 0; i < running.size() && budget > 0; i++) {
            Ticket ticket = running.get(i);
            int tokens = Math.min(ticket.gap(), budget);
            if ((duty == Duty.BOTH || (duty == Duty.DECODE) == ticket.isDecoding) && makeRoom(ticket, tokens)) {
                turns.add(Turn.of(ticket, tokens));
                budget -= tokens;
            }
        }
        if (duty != Duty.DECODE && running.size() == wereRunning) {
            admit(turns, budget);
        }
        return turns;
    }

    /** Pre-empts the last running tickets until the blocks suffice; false if the ticket itself had to go. */
    private boolean makeRoom(Ticket ticket, int tokens) {
        while (!pool.grow(ticket, tokens)) {
            Ticket victim = running.remove(running.size() - 1);
            pool.release(victim);
            victim.computed = 0;
            victim.isDecoding = false;
            victim.preemptions++;
            waiting.addFirst(victim);
            if (victim == ticket) {
                return false;
            }
        }
        return true;
    }

    /** A head of the queue that does not fit holds up all behind it. */
    private void admit(List<Turn> turns, int left) {
        for (int budget = left; budget > 0 && running.size() < limits.sequences() && !waiting.isEmpty(); ) {
            Ticket ticket = waiting.getFirst();
            IntList hits = pool.hits(ticket);
            int gap = ticket.known() - hits.size() * limits.blockTokens();
            // With its output, a pre-empted ticket may have outgrown any step, and then has to be chunked after all.
            boolean mayChunk = limits.chunks() || gap > limits.stepTokens();
            if ((gap > budget && !mayChunk) || !pool.hasRoomFor(ticket, hits)) {
                return;
            }
            running.add(waiting.removeFirst());
            pool.adopt(ticket, hits);
            ticket.cachedTokens = ticket.preemptions == 0 ? ticket.computed : ticket.cachedTokens;
            int tokens = Math.min(gap, budget);
            pool.grow(ticket, tokens);
            turns.add(Turn.of(ticket, tokens));
            budget -= tokens;
        }
    }

    /** Takes note of a turn that has run, and says whether it gave a token: the step that closes a gap does. */
    boolean finish(Turn turn) {
        Ticket ticket = turn.ticket();
        if (turn.isVoid()) {
            return false;
        }
        ticket.computed = turn.context();
        if (ticket.gap() > 0) {
            return false;
        }
        ticket.produced++;
        ticket.isDecoding = true;
        if (ticket.isDone()) {
            running.remove(ticket);
            pool.release(ticket);
        }
        return true;
    }
}
