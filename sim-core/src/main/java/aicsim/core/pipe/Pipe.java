package aicsim.core.pipe;

import static java.util.Objects.requireNonNull;

import aicsim.core.Event;
import aicsim.core.Phase;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * An in-order queue. Its entries are resolved, that is given their times, as soon as all that they depend on has been,
 * without waiting for the clock. Only an {@link Operation} becomes an event.
 */
final class Pipe implements Operation.Completion {
    private final Execution execution;
    private final Scalar scalar;
    private final Processor processor;
    private final Observer observer;
    private final Event beginOperation;
    final PipeAccount account;

    /** A ring of the entries that are not resolved yet. */
    private final Instruction[] queue;

    /** For each slot, when its entry was issued or, once that is resolved, when it leaves the slot. */
    private final long[] stamps;

    private int head;
    private int tail;
    private int unresolved;

    /** Whether the pipe is due to be resolved, or is blocked and will be woken. */
    private boolean attended;

    /** When the entries resolved so far let the next one start. */
    private long freeAt;

    /** When all work so far has landed. The account is made up to here. */
    private long landedAt;

    /** The signal that last pushed back {@link #freeAt}. */
    private @Nullable Signal lastAwaited;

    private long operationStart;

    Pipe(Execution execution, Scalar scalar, int number) {
        this.execution = execution;
        this.scalar = scalar;
        this.processor = scalar.processor;
        this.observer = execution.observer;
        this.beginOperation = new Event(Phase.BEGIN, processor.rank(number), this::begin);
        this.account = new PipeAccount(processor.pipeNames().size());
        this.queue = new Instruction[processor.queueDepth()];
        this.stamps = new long[processor.queueDepth()];
        this.freeAt = execution.start;
        this.landedAt = execution.start;
    }

    boolean isFull() {
        return unresolved == queue.length;
    }

    /** Takes an entry at {@code earliest} or when its slot falls free, and returns that time. */
    long accept(Instruction instruction, long earliest) {
        long issuedAt = Math.max(earliest, stamps[tail]);
        queue[tail] = instruction;
        stamps[tail] = issuedAt;
        tail = after(tail);
        unresolved++;
        if (!attended) {
            attended = true;
            wake();
        }
        return issuedAt;
    }

    void wake() {
        execution.wake(this);
    }

    /** Resolves entries until the queue is empty, or one needs the clock or a signal whose time is not known. */
    void resolve() {
        while (unresolved > 0) {
            Instruction instruction = queue[head];
            long reachedAt = Math.max(freeAt, stamps[head]);
            switch (instruction.kind()) {
                case WORK -> {
                    openSpan(instruction, reachedAt);
                    long end = reachedAt + instruction.picos();
                    finish(instruction, reachedAt, end, end + instruction.latency());
                }
                case SET -> {
                    Signal signal = instruction.signal();
                    signal.raise(Math.max(reachedAt, landedAt) + signal.delay());
                    retire(reachedAt);
                }
                case WAIT -> {
                    Signal signal = instruction.signal();
                    long raisedAt = signal.pass(this);
                    if (raisedAt == Signal.NOT_RAISED) {
                        return;
                    }
                    if (raisedAt > reachedAt) {
                        lastAwaited = signal;
                    }
                    retire(Math.max(raisedAt, reachedAt));
                }
                case OPERATION -> {
                    openSpan(instruction, reachedAt);
                    operationStart = reachedAt;
                    execution.awaitClock(beginOperation, reachedAt);
                    return;
                }
            }
        }
        attended = false;
    }

    private void begin() {
        queue[head].operation().begin(this);
    }

    @Override
    public void complete(long latencyPicos) {
        long now = execution.now();
        finish(queue[head], operationStart, now, now + latencyPicos);
        execution.resume(this);
    }

    private void openSpan(Instruction instruction, long start) {
        if (instruction.span() == Instruction.Span.OPENS) {
            scalar.openSpans.enqueue(start);
        }
    }

    /** Accounts for the time from the last landing to this one: idle until issue, then waiting, then busy. */
    private void finish(Instruction instruction, long start, long end, long landing) {
        long waitFrom = Math.max(landedAt, stamps[head]);
        long busyFrom = Math.max(landedAt, start);
        account.idle += waitFrom - landedAt;
        if (busyFrom > waitFrom) {
            Signal cause = requireNonNull(lastAwaited);
            account.waitByPipe[cause.setter()] += busyFrom - waitFrom;
            observer.waited(processor, instruction, cause, waitFrom, busyFrom);
        }
        landedAt = Math.max(landedAt, landing);
        account.busy += landedAt - busyFrom;
        account.instructions++;
        account.amount += instruction.amount();
        observer.ran(processor, instruction, busyFrom, landedAt);
        if (instruction.span() == Instruction.Span.CLOSES) {
            observer.spanClosed(processor, scalar.openSpans.dequeueLong(), landedAt);
        }
        retire(end);
    }

    private void retire(long time) {
        freeAt = time;
        stamps[head] = time;
        head = after(head);
        unresolved--;
    }

    private int after(int slot) {
        return slot + 1 == queue.length ? 0 : slot + 1;
    }

    Scalar scalar() {
        return scalar;
    }

    /** When the pipe has done all that it was given. */
    long endsAt() {
        return Math.max(freeAt, landedAt);
    }

    void closeAccount(long end) {
        account.idle += end - landedAt;
    }

    /** The wait at which the pipe is stuck, and the work behind it; empty if its queue is. */
    Optional<String> describeBlock() {
        if (unresolved == 0) {
            return Optional.empty();
        }
        Instruction wait = queue[head];
        String held = IntStream.range(0, unresolved)
                .mapToObj(i -> queue[(head + i) % queue.length])
                .filter(entry -> entry.kind() == Instruction.Kind.WORK || entry.kind() == Instruction.Kind.OPERATION)
                .findFirst()
                .map(entry -> "before its instruction " + (account.instructions + 1) + " (" + entry.name() + ")")
                .orElse("after its instruction " + account.instructions);
        return Optional.of(processor.name() + ", pipe " + processor.pipeNames().get(wait.pipe()) + ", waits " + held
                + " for flag '" + wait.signal().name() + "' from "
                + processor.pipeNames().get(wait.signal().setter()));
    }
}
