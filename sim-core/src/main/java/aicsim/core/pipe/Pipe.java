package aicsim.core.pipe;

import static java.util.Objects.requireNonNull;

import aicsim.core.Event;
import aicsim.core.Phase;
import aicsim.core.pipe.Instruction.Kind;
import aicsim.core.pipe.Instruction.Span;
import it.unimi.dsi.fastutil.HashCommon;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * An in-order queue. Its entries are resolved, that is given their times, as soon as all that they depend on has been,
 * without waiting for the clock. Only an {@link Operation} becomes an event.
 */
sealed class Pipe implements Operation.Completion permits TracedPipe {
    final Execution execution;
    final Scalar scalar;
    final Processor processor;
    final int number;
    private final Observer observer;
    private final Event beginOperation;
    final PipeAccount account;

    private final int depth;

    /** A ring of the latest entries, at least {@link #depth} of them. Its length is a power of two. */
    private final Instruction[] entries;

    /** For each entry, when it was issued or, once it is resolved, when it leaves the queue. */
    private final long[] stamps;

    /** Entries so far; these may wrap around. While they differ, the pipe is due, or blocked and sure to be woken. */
    private int resolved;

    private int issued;

    /** When the entries resolved so far let the next one start. */
    private long freeAt;

    /** When all work so far has landed. The account is made up to here. */
    private long landedAt;

    /** The signal that last pushed back {@link #freeAt}. */
    private @Nullable Signal lastAwaited;

    /** The one below it on the execution's stack, while it is due. */
    @Nullable
    Pipe nextDue;

    /** Whether the scalar unit waits for room in this queue. */
    boolean holdsUpIssue;

    Pipe(Execution execution, Scalar scalar, int number) {
        this.execution = execution;
        this.scalar = scalar;
        this.processor = scalar.processor;
        this.number = number;
        this.observer = execution.observer;
        this.beginOperation = new Event(Phase.BEGIN, processor.rank(number), this::begin);
        this.account = new PipeAccount(processor.pipeNames().size());
        this.depth = processor.queueDepth();
        this.entries = new Instruction[HashCommon.nextPowerOfTwo(depth)];
        this.stamps = new long[entries.length];
        this.freeAt = execution.start;
        this.landedAt = execution.start;
    }

    boolean isFull() {
        return issued - resolved == depth;
    }

    /** Takes an entry at {@code earliest} or when its slot falls free, and returns that time. */
    long accept(Instruction instruction, long earliest) {
        int next = issued++;
        long issuedAt = Math.max(earliest, stamps[(next - depth) & (stamps.length - 1)]);
        entries[next & (entries.length - 1)] = instruction;
        stamps[next & (stamps.length - 1)] = issuedAt;
        accepted(instruction, next & (stamps.length - 1), (next - depth) & (stamps.length - 1));
        if (next == resolved) {
            wake();
        }
        return issuedAt;
    }

    void wake() {
        execution.wake(this);
    }

    /** Resolves entries until the queue is empty, or one needs the clock or a signal whose time is not known. */
    void resolve() {
        long time = freeAt;
        int next = resolved;
        for (int end = issued; next != end; next++) {
            Instruction instruction = entry(next);
            Kind kind = instruction.kind();
            long issuedAt = stamps[next & (stamps.length - 1)];
            time = Math.max(time, issuedAt);
            if (kind == Kind.WORK) {
                account(instruction, issuedAt, time, time + instruction.picos() + instruction.latency());
                time += instruction.picos();
            } else if (kind == Kind.SET) {
                instruction.signal().raise(Math.max(time, landedAt));
            } else if (kind == Kind.WAIT) {
                long raisedAt = instruction.signal().pass(this);
                if (raisedAt == Signal.NOT_RAISED) {
                    break;
                }
                if (raisedAt > time) {
                    time = raisedAt;
                    lastAwaited = instruction.signal();
                }
            } else {
                execution.awaitClock(beginOperation, time);
                break;
            }
            stamps[next & (stamps.length - 1)] = time;
            left(instruction, next & (stamps.length - 1), instruction.latency());
        }
        freeAt = time;
        resolved = next;
        if (holdsUpIssue && !isFull()) {
            holdsUpIssue = false;
            execution.wake(scalar);
        }
    }

    private void begin() {
        entry(resolved).operation().begin(this);
    }

    @Override
    public void complete(long latencyPicos) {
        long now = execution.now();
        int slot = runningSlot();
        left(entry(resolved), slot, latencyPicos);
        account(entry(resolved++), stamps[slot], freeAt, now + latencyPicos);
        freeAt = now;
        stamps[slot] = now;
        execution.resume(this);
    }

    /** An entry has taken a slot, once the entry in another had left. */
    void accepted(Instruction instruction, int slot, int slotAwaited) {}

    /** An entry has left the queue, and its result lands so much later. */
    void left(Instruction instruction, int slot, long latency) {}

    int slots() {
        return stamps.length;
    }

    /** That of the operation under way. */
    int runningSlot() {
        return resolved & (stamps.length - 1);
    }

    private Instruction entry(int index) {
        return entries[index & (entries.length - 1)];
    }

    /** Accounts for the time from the last landing to this one: idle until issue, then waiting, then busy. */
    private void account(Instruction instruction, long issuedAt, long start, long landing) {
        long waitFrom = Math.max(landedAt, issuedAt);
        long busyFrom = Math.max(landedAt, start);
        account.idle += waitFrom - landedAt;
        if (busyFrom > waitFrom) {
            Signal cause = requireNonNull(lastAwaited);
            account.waitByPipe[cause.setter()] += busyFrom - waitFrom;
            account.stalled += cause.stalls() ? busyFrom - waitFrom : 0;
            observer.waited(processor, instruction, cause, waitFrom, busyFrom);
        }
        landedAt = Math.max(landedAt, landing);
        account.busy += landedAt - busyFrom;
        account.instructions++;
        account.amount += instruction.amount();
        observer.ran(processor, instruction, busyFrom, landedAt);
        if (instruction.span() != Span.NONE) {
            markSpan(instruction.span(), start);
        }
    }

    private void markSpan(Span span, long start) {
        if (span == Span.OPENS) {
            scalar.openSpans.enqueue(start);
        } else {
            observer.spanClosed(processor, scalar.openSpans.dequeueLong(), landedAt);
        }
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
        if (resolved == issued) {
            return Optional.empty();
        }
        Instruction wait = entry(resolved);
        String held = IntStream.range(0, issued - resolved)
                .mapToObj(i -> entry(resolved + i))
                .filter(behind -> behind.kind() == Kind.WORK || behind.kind() == Kind.OPERATION)
                .findFirst()
                .map(entry -> "before its instruction " + (account.instructions + 1) + " (" + entry.name() + ")")
                .orElse("after its instruction " + account.instructions);
        return Optional.of(processor.name() + ", pipe " + processor.pipeNames().get(wait.pipe()) + ", waits " + held
                + " for flag '" + wait.signal().name() + "' from "
                + processor.pipeNames().get(wait.signal().setter()));
    }
}
