package aicsim.scenario;

import static aicsim.scenario.ScenarioKeys.CHIP;
import static aicsim.scenario.ScenarioKeys.KERNELS;
import static aicsim.scenario.ScenarioKeys.SEED;
import static aicsim.scenario.ScenarioKeys.STREAMS;
import static aicsim.scenario.ScenarioKeys.TIMING;

import aicsim.hardware.chip.Chip;
import aicsim.hardware.chip.Presets;
import aicsim.hardware.chip.Timing;
import aicsim.input.Documents;
import aicsim.input.Fields;
import aicsim.input.Formats;
import aicsim.input.Key;
import aicsim.input.Names;
import aicsim.input.Place;
import aicsim.input.Value;
import aicsim.kernel.Kernel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * Reads scenarios, and refuses at once what cannot run.
 *
 * @param maxInstructions the limit on the work of one replay
 */
public record ScenarioReader(Overrides overrides, double maxInstructions, ChipCache chips) {
    /** A few minutes of simulation. */
    public static final long DEFAULT_MAX_INSTRUCTIONS = 2_000_000_000L;

    /** Setting up a core for a launch costs about as much as simulating this many instructions. */
    private static final int WORK_PER_CORE_LAUNCH = 50;

    public ScenarioReader(Overrides overrides) {
        this(overrides, DEFAULT_MAX_INSTRUCTIONS);
    }

    public ScenarioReader(Overrides overrides, double maxInstructions) {
        this(overrides, maxInstructions, new ChipCache());
    }

    /** This reader, with other overrides in place of its own. */
    public ScenarioReader with(Overrides others) {
        return new ScenarioReader(others, maxInstructions, chips);
    }

    /** Reads a scenario file, or the scenario that a result recorded. */
    public Scenario read(Path file) {
        Fields document = Documents.read(file).asFields();
        Formats.checkVersion(document);
        boolean isResult = document.has("aicsim_version") && document.has("scenario");
        return read(isResult ? document.require("scenario").asFields() : document, Documents.folderOf(file));
    }

    /** The scenario of one kernel. */
    public Scenario readKernel(Fields kernel) {
        Value kernels = Value.list(kernel.place(), KERNELS.name(), List.of(kernel.toValue()));
        return read(Fields.empty(kernel.place()).with(kernels), Path.of(""));
    }

    /** Reads a scenario whose relative paths start from {@code folder}. */
    public Scenario read(Fields document, Path folder) {
        Formats.checkVersion(document);
        document.allowOnly(ScenarioKeys.TABLE);
        overrides.requireKnown();
        Chip chip = chipOf(document, folder);
        Timing timing = setting(document, TIMING);
        long seed = setting(document, SEED);

        List<String> names = streamNames(document);
        StreamEditor editor = new StreamEditor(overrides.settings());
        List<Fields> edited = new ArrayList<>();
        for (Fields stream : streamsOf(document)) {
            edited.add(editor.edit(stream, names.get(edited.size())));
        }
        editor.requireAllUsed();
        List<StreamSpec> streams = new ArrayList<>();
        for (Fields stream : edited) {
            streams.add(StreamSpec.read(stream, names.get(streams.size()), chip));
        }
        StreamOrder.check(streams);
        checkWork(streams);
        return new Scenario(chip, timing, seed, List.copyOf(streams), NamedTensors.grids(streams));
    }

    /** The chip that the overrides give where no scenario names one. */
    public Chip chip() {
        return chipOf(Fields.empty(Place.of("--set")), Path.of(""));
    }

    /** Refuses now, and once, what would be wrong with every scenario that this reads. */
    public void checkOverrides() {
        overrides.requireKnown();
        overrides.get(TIMING.name()).ifPresent(TIMING.type()::read);
        chip();
    }

    /** The scenario's chip, after the overrides. A path among those starts from the working directory. */
    public Chip chipOf(Fields document, Path folder) {
        return overrides.applyTo(overrides
                .get(CHIP)
                .map(name -> chips.read(name, Path.of("")))
                .or(() -> document.get(CHIP).map(name -> chips.read(name, folder)))
                .orElseGet(() -> Presets.get(Presets.DEFAULT)));
    }

    /** The names of a scenario's streams, written or not. No override changes them. */
    public static List<String> streamNames(Fields document) {
        List<Fields> streams = streamsOf(document);
        List<String> names = new ArrayList<>();
        for (Fields stream : streams) {
            names.add(
                    stream.get(StreamKeys.NAME).orElse(streams.size() == 1 ? "main" : "stream-" + (names.size() + 1)));
        }
        return names;
    }

    private <T> T setting(Fields document, Key<T> key) {
        return overrides.get(key).orElseGet(() -> document.read(key));
    }

    private static List<Fields> streamsOf(Fields document) {
        if (document.has(STREAMS) == document.has(KERNELS)) {
            throw document.error(KERNELS, "a scenario has either 'kernels', for one stream, or 'streams'");
        }
        if (document.has(KERNELS)) {
            return List.of(Fields.empty(document.place()).with(document.read(KERNELS)));
        }
        List<Value> streams = document.read(STREAMS).asList();
        if (streams.isEmpty() || streams.size() > ScenarioKeys.MAX_STREAMS) {
            throw document.error(
                    STREAMS, "there must be from 1 to " + ScenarioKeys.MAX_STREAMS + ", not " + streams.size());
        }
        return streams.stream()
                .map(stream -> stream.asFields().allowOnly(StreamKeys.TABLE))
                .toList();
    }

    private void checkWork(List<StreamSpec> streams) {
        double work = 0;
        for (StreamSpec stream : streams) {
            for (KernelSpec spec : stream.kernels()) {
                Kernel kernel = spec.largest();
                work += (kernel.instructionEstimate() + (double) WORK_PER_CORE_LAUNCH * kernel.cores())
                        * stream.arrivals().count();
                if (work > maxInstructions) {
                    throw spec.keys()
                            .place()
                            .error(String.format(
                                    Locale.ROOT,
                                    "%s brings the job to about %.1e instructions, past the limit of %.1e;"
                                            + " --max-instructions raises it",
                                    Names.quote(spec.name()),
                                    work,
                                    maxInstructions));
                }
            }
        }
    }
}
