package aicsim.scenario;

import static aicsim.scenario.ScenarioKeys.CHIP;
import static aicsim.scenario.ScenarioKeys.KERNELS;
import static aicsim.scenario.ScenarioKeys.SEED;
import static aicsim.scenario.ScenarioKeys.STREAMS;
import static aicsim.scenario.ScenarioKeys.TIMING;

import aicsim.hardware.chip.Chip;
import aicsim.hardware.chip.Presets;
import aicsim.hardware.chip.Timing;
import aicsim.hardware.memory.Grid;
import aicsim.input.Documents;
import aicsim.input.Fields;
import aicsim.input.Formats;
import aicsim.input.Names;
import aicsim.input.Place;
import aicsim.input.Reading;
import aicsim.input.Value;
import aicsim.input.WarningLog;
import aicsim.input.Warnings;
import aicsim.kernel.Kernel;
import aicsim.kernel.Op;
import aicsim.serve.ServeSpec;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Reads scenarios, and refuses at once what cannot run.
 *
 * @param maxInstructions the limit on the work of one replay
 * @param log gathers the warnings of all that this reads, and the readers that are made from it
 * @param findsRate a search will choose a served model's rate, so none need be given
 */
public record ScenarioReader(
        Overrides overrides, double maxInstructions, ChipCache chips, WarningLog log, boolean findsRate) {
    /** A few minutes of simulation. */
    public static final long DEFAULT_MAX_INSTRUCTIONS = 2_000_000_000L;

    /** Setting up a core for a launch costs about as much as simulating this many instructions. */
    private static final int WORK_PER_CORE_LAUNCH = 50;

    /** And projecting a kernel as much as this many. */
    private static final int WORK_PER_PROJECTION = 10;

    /** A sampled run simulates more than this of each kernel's first execution. */
    private static final double LEAST_SIMULATED_SHARE = 0.003;

    /** Of the limit on work, what a sampled run may spend on a check of one kernel: a second or two. */
    private static final double REVIEWED_SHARE = 0.02;

    public ScenarioReader(Overrides overrides) {
        this(overrides, DEFAULT_MAX_INSTRUCTIONS);
    }

    public ScenarioReader(Overrides overrides, double maxInstructions) {
        this(overrides, maxInstructions, new ChipCache(), new WarningLog(), false);
    }

    /** This reader, with other overrides in place of its own. */
    public ScenarioReader with(Overrides others) {
        return new ScenarioReader(others, maxInstructions, chips, log, findsRate);
    }

    public ScenarioReader findingRate(boolean finds) {
        return new ScenarioReader(overrides, maxInstructions, chips, log, finds);
    }

    /** This reader for one of many kernels. An override that the op lacks is left to the others. */
    public ScenarioReader forOp(Op op) {
        Overrides accepted = overrides.acceptedBy(op);
        overrides.values().stream()
                .filter(value -> !accepted.values().contains(value))
                .forEach(value -> log.add(Warnings.ignored(value, "on the ops that ran, which have no such key")));
        return with(accepted);
    }

    /** This reader for scenarios that aicsim makes up, whose warnings are not the user's concern. */
    public ScenarioReader quiet() {
        return new ScenarioReader(overrides, maxInstructions, chips, new WarningLog(), findsRate);
    }

    /** Reads a scenario file, or the scenario that a result recorded. */
    public Scenario read(Path file) {
        Fields document = Documents.read(file).asFields();
        Formats.checkVersion(document);
        boolean isResult = document.has("aicsim_version") && document.has("scenario");
        return read(
                isResult ? document.require("scenario").asFields() : document,
                Documents.folderOf(file),
                isResult,
                ScenarioReader::scopesOf);
    }

    /** The scenario of one kernel. */
    public Scenario readKernel(Fields kernel) {
        Value kernels = Value.list(kernel.place(), KERNELS.name(), List.of(kernel.toValue()));
        return read(Fields.empty(kernel.place()).with(kernels), Path.of(""));
    }

    /** Reads a scenario whose relative paths start from {@code folder}. */
    public Scenario read(Fields document, Path folder) {
        return read(document, folder, false, ScenarioReader::scopesOf);
    }

    /** Reads what a scenario wrote of itself. An override may have renamed a kernel, and its first name still holds. */
    Scenario readAgain(Fields document, Scopes scopes) {
        return read(document, Path.of(""), false, renamed -> scopes);
    }

    /** A recorded scenario has every key that was chosen, so only the overrides of one can be idle. */
    private Scenario read(Fields document, Path folder, boolean isRecorded, Function<Fields, Scopes> naming) {
        Formats.checkVersion(document);
        document.allowOnly(ScenarioKeys.TABLE);
        boolean serves = document.has(ScenarioKeys.SERVE);
        if (serves) {
            ServeEditor.requireKnown(overrides);
        }
        overrides.requireKnown();
        Chip chip = chipOf(document, folder);
        Reading reading = new Reading();
        Fields top = reading.track(settingsOf(document));
        Timing timing = top.read(TIMING);
        long seed = top.read(SEED);
        Fidelity fidelity = top.get(ScenarioKeys.FIDELITY).orElse(serves ? Fidelity.SAMPLED : Fidelity.DETAILED);
        Optional<ServeSpec> serve = document.get(ScenarioKeys.SERVE)
                .map(written -> reading.track(ServeEditor.edit(written, overrides)))
                .map(keys -> ServeSpec.read(
                        keys, chip, timing, key -> ServeEditor.folder(key, overrides, folder), findsRate));

        Scopes scopes = naming.apply(document);
        StreamEditor editor = new StreamEditor(serves ? List.of() : overrides.ofStreams(scopes), scopes);
        List<Fields> edited = new ArrayList<>();
        for (Fields stream : streamsOf(document)) {
            edited.add(reading.track(editor.edit(stream, edited.size())));
        }
        editor.requireAllUsed();
        List<StreamSpec> streams = new ArrayList<>();
        for (Fields stream : edited) {
            streams.add(StreamSpec.read(stream, scopes.streams().get(streams.size()), chip));
        }
        Ties ties = StreamOrder.check(streams);
        NamedLinks.check(chip, streams);
        checkWork(streams, fidelity);
        Warnings ofKernels = streams.stream()
                .flatMap(stream -> stream.kernels().stream())
                .map(spec -> review(spec.largest(), fidelity, maxInstructions))
                .reduce(Warnings.NONE, Warnings::and);
        Map<String, Grid> grids = NamedTensors.grids(streams);

        IdleKeys idle = new IdleKeys(reading, chip, timing, streams, ties);
        idle.judgeChip(named(document, folder, chips::changes).orElse(List.of()), overrides.chipChanges());
        idle.judgeSeed(top, serve.map(served -> served.requests().isRandom()).orElse(false));
        for (int i = 0; i < streams.size(); i++) {
            idle.judgeStream(streams.get(i), edited.get(i));
        }
        Warnings ofKeys = isRecorded ? reading.end().without(document.place().source()) : reading.end();
        Warnings warnings =
                ofKeys.and(ofKernels).and(serve.map(ServeSpec::warnings).orElseGet(() -> HbmFit.check(chip, streams)));
        log.add(warnings);
        return new Scenario(
                chip,
                timing,
                fidelity,
                maxInstructions,
                seed,
                List.copyOf(streams),
                scopes,
                ties,
                grids,
                serve,
                warnings);
    }

    /** The chip that the overrides give where no scenario names one. */
    public Chip chip() {
        return chipOf(Fields.empty(Place.of("--set")), Path.of(""));
    }

    /** Refuses now, and once, what would be wrong with every scenario that this reads. */
    public void checkOverrides() {
        overrides.requireKnown();
        overrides.get(TIMING.name()).ifPresent(TIMING.type()::read);
        overrides.get(ScenarioKeys.FIDELITY.name()).ifPresent(ScenarioKeys.FIDELITY.type()::read);
        chip();
    }

    /** The scenario's chip, after the overrides. A path among those starts from the working directory. */
    public Chip chipOf(Fields document, Path folder) {
        return overrides.applyTo(named(document, folder, chips::read).orElseGet(() -> Presets.get(Presets.DEFAULT)));
    }

    private <T> Optional<T> named(Fields document, Path folder, BiFunction<Value, Path, T> ofChip) {
        return overrides.get(CHIP).map(name -> ofChip.apply(name, Path.of(""))).or(() -> document.get(CHIP)
                .map(name -> ofChip.apply(name, folder)));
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

    private static Scopes scopesOf(Fields document) {
        return new Scopes(
                streamNames(document),
                streamsOf(document).stream().map(ScenarioReader::kernelNames).toList());
    }

    private static List<String> kernelNames(Fields stream) {
        List<String> names = new ArrayList<>();
        for (Value kernel : stream.read(StreamKeys.KERNELS).asList()) {
            names.add(KernelSpec.nameOf(kernel.asFields(), names.size() + 1));
        }
        return names;
    }

    /** The top level after the overrides, without the parts that have readers of their own. */
    private Fields settingsOf(Fields document) {
        Fields top = document;
        for (String key : Overrides.SCENARIO_KEYS) {
            top = overrides.get(key).map(top::with).orElse(top);
        }
        return top.without(Formats.VERSION_KEY, CHIP, STREAMS, KERNELS, ScenarioKeys.SERVE, ScenarioKeys.SWEEP);
    }

    private static List<Fields> streamsOf(Fields document) {
        if (Stream.of(STREAMS, KERNELS, ScenarioKeys.SERVE)
                        .filter(document::has)
                        .count()
                != 1) {
            throw document.error(KERNELS, "a scenario has either 'kernels', for one stream, or 'streams', or 'serve'");
        }
        if (document.has(ScenarioKeys.SERVE)) {
            return List.of();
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

    /** A review costs less than a detailed run, so it is whole wherever such a run is asked for and allowed. */
    static Warnings review(Kernel kernel, Fidelity fidelity, double maxInstructions) {
        boolean isWhole = fidelity != Fidelity.SAMPLED && kernel.instructionEstimate() <= maxInstructions;
        return kernel.review(isWhole ? Double.POSITIVE_INFINITY : REVIEWED_SHARE * maxInstructions);
    }

    /** How much of a sampled run is simulated shows only as it goes, so only its launches are counted here. */
    private void checkWork(List<StreamSpec> streams, Fidelity fidelity) {
        boolean isSampled = fidelity == Fidelity.SAMPLED;
        double work = 0;
        for (StreamSpec stream : streams) {
            for (KernelSpec spec : stream.kernels()) {
                Kernel kernel = spec.largest();
                work += (isSampled
                                ? WORK_PER_PROJECTION
                                : kernel.instructionEstimate() + (double) WORK_PER_CORE_LAUNCH * kernel.cores())
                        * stream.arrivals().count();
                work += isSampled ? LEAST_SIMULATED_SHARE * kernel.instructionEstimate() : 0;
                if (work > maxInstructions) {
                    throw spec.keys()
                            .place()
                            .error(String.format(
                                    Locale.ROOT,
                                    "%s brings the job to about %.1e instructions, past the limit of %.1e;"
                                            + " --max-instructions raises it%s",
                                    Names.quote(spec.name()),
                                    work,
                                    maxInstructions,
                                    isSampled ? "" : ", and 'fidelity: sampled' simulates only a part"));
                }
            }
        }
    }
}
