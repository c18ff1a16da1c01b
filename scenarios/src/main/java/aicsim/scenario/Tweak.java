package aicsim.scenario;

import aicsim.kernel.Kernel;
import java.util.List;

/**
 * Another way to write one kernel of a scenario.
 *
 * @param kernel as it is then planned; the largest, if it is drawn
 * @param set the {@code KEY=VALUE} arguments that give it, after those with which the scenario was read
 */
public record Tweak(Kernel kernel, List<String> set) {}
