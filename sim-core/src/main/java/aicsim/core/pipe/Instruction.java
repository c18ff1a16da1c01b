package aicsim.core.pipe;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/**
 * One entry of a pipe's queue. Instructions are immutable, so a program may emit one many times.
 *
 * <p>Work occupies its pipe for {@code picos} and lands {@code latency} later. The next instruction may start in that
 * latency, but a set waits for it.
 */
public final class Instruction {
    /** What an instruction does. */
    public enum Kind {
        /** Takes a time that is known beforehand. */
        WORK,
        /** Takes as long as its {@link Operation}. */
        OPERATION,
        /** Raises a signal once all earlier work of its pipe has landed, without holding the pipe. */
        SET,
        /** Holds its pipe until a signal is raised. */
        WAIT
    }

    /** An instruction's part in a span, such as the life of a tile. A processor's spans close in the order opened. */
    public enum Span {
        NONE,
        OPENS,
        CLOSES
    }

    private final Kind kind;
    private final int pipe;
    private final String name;
    private final long amount;
    private final long picos;
    private final long latency;
    private final @Nullable Operation operation;
    private final @Nullable Signal signal;
    private final Span span;
    private final boolean holdsIssue;

    private Instruction(
            Kind kind,
            int pipe,
            String name,
            long amount,
            long picos,
            long latency,
            @Nullable Operation operation,
            @Nullable Signal signal,
            Span span,
            boolean holdsIssue) {
        this.kind = kind;
        this.pipe = pipe;
        this.name = name;
        this.amount = amount;
        this.picos = picos;
        this.latency = latency;
        this.operation = operation;
        this.signal = signal;
        this.span = span;
        this.holdsIssue = holdsIssue;
    }

    public static Instruction work(int pipe, String name, long amount, long picos, long latency) {
        return new Instruction(Kind.WORK, pipe, name, amount, picos, latency, null, null, Span.NONE, false);
    }

    /** Work of the scalar unit itself, which issues nothing else meanwhile. The pipe is where its time is counted. */
    public static Instruction scalar(int pipe, String name, long picos) {
        return new Instruction(Kind.WORK, pipe, name, 0, picos, 0, null, null, Span.NONE, true);
    }

    public static Instruction operation(int pipe, String name, long amount, Operation operation) {
        return new Instruction(Kind.OPERATION, pipe, name, amount, 0, 0, operation, null, Span.NONE, false);
    }

    static Instruction set(int pipe, Signal signal) {
        return new Instruction(Kind.SET, pipe, "set", 0, 0, 0, null, signal, Span.NONE, false);
    }

    static Instruction await(int pipe, Signal signal) {
        return new Instruction(Kind.WAIT, pipe, "wait", 0, 0, 0, null, signal, Span.NONE, false);
    }

    /** This instruction, with a span that opens when it starts. */
    public Instruction opening() {
        return new Instruction(kind, pipe, name, amount, picos, latency, operation, signal, Span.OPENS, holdsIssue);
    }

    /** This instruction, closing the oldest open span when it lands. It must depend on the one that opened it. */
    public Instruction closing() {
        return new Instruction(kind, pipe, name, amount, picos, latency, operation, signal, Span.CLOSES, holdsIssue);
    }

    public Kind kind() {
        return kind;
    }

    public int pipe() {
        return pipe;
    }

    public String name() {
        return name;
    }

    /** How much it does, in its pipe's own unit, such as bytes. */
    public long amount() {
        return amount;
    }

    public long picos() {
        return picos;
    }

    public long latency() {
        return latency;
    }

    /** For how long after this the scalar unit issues nothing. */
    public long holdsIssuePicos() {
        return holdsIssue ? picos : 0;
    }

    public Span span() {
        return span;
    }

    public Operation operation() {
        return requireNonNull(operation);
    }

    public Signal signal() {
        return requireNonNull(signal);
    }
}
