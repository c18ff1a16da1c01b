package aicsim.replay;

import aicsim.core.Event;
import aicsim.core.Phase;
import aicsim.core.Simulator;
import aicsim.hardware.memory.Channel;
import java.util.function.Consumer;

/** A step that is not simulated: after its launch, it does its work at the rate that its pace gives for its company. */
final class ProjectedStep extends Company.Member {
    private final Simulator simulator;
    private final Company company;
    private final Step step;
    private final Pace pace;
    private final Grant grant;
    private final long start;
    private final Consumer<StepOutcome> onEnd;
    private final Event due;
    private boolean isLaunched;
    private double work = 1;
    private double done;
    private double rate;
    private long since;

    /** The step has its cores, and begins now. */
    ProjectedStep(
            Simulator simulator,
            Company company,
            Step step,
            Solo solo,
            Pace pace,
            Grant grant,
            Consumer<StepOutcome> onEnd) {
        super(solo, pace);
        this.simulator = simulator;
        this.company = company;
        this.step = step;
        this.pace = pace;
        this.grant = grant;
        this.start = simulator.now();
        this.onEnd = onEnd;
        this.due = new Event(Phase.ADVANCE, step.stream(), this::advance);
        simulator.schedule(due, start + grant.launchPicos());
    }

    @Override
    void meet(double[] features, long now) {
        done += rate * (double) (now - since);
        rate = pace.rate(features);
        since = now;
        simulator.schedule(due, now + Math.round(Math.max(0, work - done) / rate));
    }

    /** About how many bytes it has moved so far. */
    double carried(Channel channel) {
        double progress = (done + rate * (double) (simulator.now() - since)) / work;
        Pace.Example example = pace.latestExample();
        return progress
                * solo.bytes()
                / example.solo().bytes()
                * (double) example.outcome().traffic().bytes(channel);
    }

    private void advance() {
        if (isLaunched) {
            company.leave(this, simulator.now());
            onEnd.accept(outcome(simulator.now() - start));
        } else {
            isLaunched = true;
            work = pace.dealWork(solo, company.isEmpty());
            company.join(this, simulator.now());
        }
    }

    private StepOutcome outcome(long picos) {
        Pace.Example example = pace.exampleFor(solo, picos);
        StepOutcome like = example.outcome();
        double stretch = (double) picos / (double) Math.max(1, like.picos());
        return new StepOutcome(
                grant.waitPicos(),
                grant.launchPicos(),
                picos,
                solo.instructions(),
                0,
                Math.round(solo.macsPerFlop() * step.plan().cubeFlops()),
                like.accounts(),
                like.traffic().scaled(solo.bytes() / example.solo().bytes(), stretch),
                like.path().withoutMarks());
    }
}
