package aicsim.serve.engine;

import aicsim.llm.Batch;
import java.util.List;

/** Says how long steps take. The engine asks, and knows nothing of kernels. */
interface Device {
    /**
     * The time of a step with the chip to itself.
     *
     * @param runs false for a step that is only imagined
     */
    StepTimes.Cost cost(int lane, Batch batch, boolean runs);

    /** For each of two lanes, while they run these steps, which take so long alone. */
    List<Rivalry.Harm> harm(List<Batch> steps, List<Double> alonePicos);
}
