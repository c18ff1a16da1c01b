package aicsim.core.pipe;

import aicsim.core.Event;
import aicsim.core.Phase;
import aicsim.core.Simulator;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Processors that start together, may signal each other, and end together.
 *
 * <p>Every time in a pipeline is a maximum of earlier times plus a duration, so it can be worked out as soon as those
 * are known. Whatever the end of an operation makes known lies at or after that end, so an operation found in this way
 * is never in the past, and the outcome equals that of firing an event for every instruction.
 */
public final class Execution {
    final Observer observer;
    final long start;

    private final Simulator simulator;
    private final Event ended;
    private final List<Scalar> scalars = new ArrayList<>();
    private int openOperations;
    private @Nullable Blame blame;
    private @Nullable Trail origin;

    /** The tops of two stacks, linked through their members. */
    private @Nullable Pipe duePipe;

    private @Nullable Scalar dueScalar;

    /** Issue begins at {@code start}, now or later. {@code onEnd} runs when the last instruction has landed. */
    public Execution(
            Simulator simulator, List<Processor> processors, long start, Observer observer, Consumer<Execution> onEnd) {
        this.simulator = simulator;
        this.observer = observer;
        this.start = start;
        this.ended = new Event(Phase.ADVANCE, processors.get(0).id(), () -> onEnd.accept(this));
        for (Processor processor : processors) {
            scalars.add(new Scalar(this, processor));
        }
    }

    /** Before it begins: has every time carry its {@link Trail}. That changes no time. */
    public void keepTrails(Blame causes) {
        blame = causes;
        origin = new Trail(start, causes.mostMarks(scalars.size()));
        scalars.forEach(scalar -> scalar.trail = origin);
    }

    /** After the end: the critical path from the start, if trails were kept. */
    public Optional<Trail> trail() {
        return Optional.ofNullable(origin).map(empty -> scalars.stream()
                .flatMap(scalar -> scalar.usedPipes().stream())
                .map(pipe -> ((TracedPipe) pipe).ended())
                .reduce(empty, Trail::orLater));
    }

    /** Sets the programs going. This, or the simulator's run, throws {@link DeadlockException} if they cannot end. */
    public void begin() {
        scalars.forEach(this::wake);
        resolve();
    }

    /** A pipe's time from the start to the end, once that has come; empty if the pipe was given nothing to do. */
    public Optional<PipeAccount> account(int processorIndex, int pipe) {
        return scalars.get(processorIndex).account(pipe);
    }

    /** The time from the start until the processor had done its part. */
    public long activePicos(int processorIndex) {
        long end = start;
        for (Pipe pipe : scalars.get(processorIndex).usedPipes()) {
            end = Math.max(end, pipe.endsAt());
        }
        return end - start + scalars.get(processorIndex).unsimulatedPicos;
    }

    /** After the end: the processor was active for so much longer than was simulated. */
    public void extend(int processorIndex, long picos) {
        scalars.get(processorIndex).unsimulatedPicos += picos;
    }

    Pipe newPipe(Scalar scalar, int number) {
        return blame == null || origin == null
                ? new Pipe(this, scalar, number)
                : new TracedPipe(this, scalar, number, blame, origin);
    }

    long now() {
        return simulator.now();
    }

    void wake(Pipe pipe) {
        pipe.nextDue = duePipe;
        duePipe = pipe;
    }

    void wake(Scalar scalar) {
        scalar.nextDue = dueScalar;
        dueScalar = scalar;
    }

    void awaitClock(Event beginOperation, long time) {
        openOperations++;
        simulator.schedule(beginOperation, time);
    }

    void resume(Pipe pipe) {
        openOperations--;
        wake(pipe);
        resolve();
    }

    /** Pipes go first, so that a scalar unit finds as much room as there can be and issues in long runs. */
    private void resolve() {
        resolvePipes();
        for (Scalar scalar = dueScalar; scalar != null; scalar = dueScalar) {
            dueScalar = scalar.nextDue;
            scalar.issue();
            resolvePipes();
        }
        if (openOperations == 0) {
            end();
        }
    }

    private void resolvePipes() {
        for (Pipe pipe = duePipe; pipe != null; pipe = duePipe) {
            duePipe = pipe.nextDue;
            pipe.resolve();
        }
    }

    /** With no operation open, nothing more can become known: the programs are over, or stuck. */
    private void end() {
        List<Pipe> pipes = new ArrayList<>();
        scalars.forEach(scalar -> pipes.addAll(scalar.usedPipes()));
        List<String> blocked = new ArrayList<>();
        long end = Math.max(start, now());
        for (Pipe pipe : pipes) {
            pipe.describeBlock().ifPresent(blocked::add);
            end = Math.max(end, pipe.endsAt());
        }
        if (!blocked.isEmpty()) {
            throw new DeadlockException(blocked);
        }
        for (Pipe pipe : pipes) {
            pipe.closeAccount(end);
        }
        simulator.schedule(ended, end);
    }
}
