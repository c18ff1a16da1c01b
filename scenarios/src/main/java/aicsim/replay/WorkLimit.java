package aicsim.replay;

import aicsim.core.pipe.Instruction;
import aicsim.core.pipe.Observer;
import aicsim.core.pipe.Processor;
import aicsim.scenario.Scenario;
import java.util.Locale;

/** Stops a sampled run that has simulated more than it may. That of a detailed run is known before it starts. */
final class WorkLimit implements Observer {
    private final Scenario scenario;
    private long instructions;

    WorkLimit(Scenario scenario) {
        this.scenario = scenario;
    }

    @Override
    public void ran(Processor processor, Instruction instruction, long start, long end) {
        count(1);
    }

    @Override
    public void rehearsed(long operations) {
        count(operations);
    }

    private void count(long more) {
        instructions += more;
        if ((double) instructions > scenario.maxInstructions()) {
            throw scenario.streams()
                    .get(0)
                    .keys()
                    .place()
                    .error(String.format(
                            Locale.ROOT,
                            "even sampled, the job has simulated %.1e instructions, which is the limit; --max-instructions raises it",
                            scenario.maxInstructions()));
        }
    }
}
