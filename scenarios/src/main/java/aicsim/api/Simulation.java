package aicsim.api;

import aicsim.core.HorizonException;
import aicsim.core.pipe.DeadlockException;
import aicsim.input.Fields;
import aicsim.input.InputException;
import aicsim.input.Place;
import aicsim.input.Value;
import aicsim.replay.Probes;
import aicsim.scenario.Overrides;
import aicsim.scenario.Scenario;
import aicsim.scenario.ScenarioReader;
import aicsim.study.Contention;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * A scenario, ready to run. It has the keys of a scenario file. It is immutable, and may be run on any thread.
 */
public final class Simulation {
    private static final Place CALLER = Place.of("scenario");

    private final Function<ScenarioReader, Scenario> source;
    private final Overrides overrides;

    private Simulation(Function<ScenarioReader, Scenario> source, Overrides overrides) {
        this.source = source;
        this.overrides = overrides;
    }

    /** The scenario of a file, or the one that a result recorded. The file is read when the scenario is run. */
    public static Simulation load(Path file) {
        return new Simulation(reader -> reader.read(file), Overrides.NONE);
    }

    /** A scenario made of maps, lists, strings, numbers and booleans, nested as in a file. */
    public static Simulation of(Map<String, ?> scenario) {
        Fields document = Fields.of(CALLER, scenario);
        return new Simulation(reader -> reader.read(document, Path.of("")), Overrides.NONE);
    }

    /** This scenario with one key changed, as by {@code --set}. */
    public Simulation with(String key, Object value) {
        return new Simulation(source, overrides.and(new Overrides(List.of(Value.ofPlain(CALLER, key, value)))));
    }

    /**
     * Replays the scenario and, if it has several streams, finds how much they slow each other.
     *
     * @throws SimulationException if the input is bad or past a limit, or a program deadlocks
     */
    public RunOutcome run() {
        try {
            return new RunOutcome(Contention.study(source.apply(new ScenarioReader(overrides)), Probes.NONE));
        } catch (InputException | HorizonException | DeadlockException e) {
            throw new SimulationException(e);
        }
    }
}
