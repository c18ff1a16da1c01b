package aicsim.cli;

import aicsim.hardware.chip.Presets;
import aicsim.scenario.ScenarioKeys;
import java.util.List;

/**
 * Loads the tables of keys and the default chip on another thread, while picocli reads the command line. The two take
 * about as long as each other, and together most of a quick command's time.
 */
final class HeadStart {
    private final Thread loader = new Thread(HeadStart::load, "aicsim-head-start");

    private HeadStart() {}

    /** Starts if the line names a command that simulates one scenario. */
    static HeadStart on(List<Class<?>> commands) {
        HeadStart headStart = new HeadStart();
        if (commands.equals(List.of(MatmulCommand.class)) || commands.equals(List.of(RunCommand.class))) {
            headStart.loader.start();
        }
        return headStart;
    }

    /** A command waits for this, since two threads that initialise the same classes can deadlock. */
    void await() {
        try {
            loader.join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private static void load() {
        ScenarioKeys.TABLE.names();
        Presets.find(Presets.DEFAULT);
    }
}
