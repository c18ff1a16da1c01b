package aicsim.scenario;

import aicsim.hardware.chip.Chip;
import aicsim.hardware.chip.Timing;
import aicsim.hardware.memory.Grid;
import aicsim.input.Fields;
import aicsim.input.Formats;
import aicsim.input.Names;
import aicsim.input.Place;
import aicsim.input.Warnings;
import aicsim.serve.ServeSpec;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * A checked scenario. It is immutable, and may be replayed any number of times, on any thread.
 *
 * @param chip as described, with its calibrated constants whatever the timing
 * @param maxInstructions the limit on what one replay simulates
 * @param scopes how {@code --set} addresses its streams and kernels
 * @param grids the L2 grid of each named tensor
 * @param serve a model under load, in place of streams
 * @param warnings about what was written and has no effect, or does not fit the chip
 */
public record Scenario(
        Chip chip,
        Timing timing,
        Fidelity fidelity,
        double maxInstructions,
        long seed,
        List<StreamSpec> streams,
        Scopes scopes,
        Ties ties,
        Map<String, Grid> grids,
        Optional<ServeSpec> serve,
        Warnings warnings) {
    public Scenario withSeed(long other) {
        return new Scenario(
                chip, timing, fidelity, maxInstructions, other, streams, scopes, ties, grids, serve, warnings);
    }

    public KernelSpec kernel(Address address) {
        return streams.get(address.stream()).kernels().get(address.kernel());
    }

    /** Whether any size, load or arrival is drawn. */
    public boolean isRandom() {
        return streams.stream().anyMatch(StreamSpec::isRandom)
                || serve.filter(served -> served.requests().isRandom()).isPresent();
    }

    /** This scenario, for something that looks at kernels, such as "triage". One that serves a model is refused. */
    public Scenario ofKernels(String user) {
        if (serve.isPresent()) {
            throw serve.get()
                    .keys()
                    .place()
                    .error("the scenario serves a model, and " + user
                            + " takes only kernels; 'aicsim import' writes those of one step");
        }
        return this;
    }

    /** No kernel's plan depends on the timing. */
    public Scenario withTiming(Timing other) {
        return new Scenario(
                chip, other, fidelity, maxInstructions, seed, streams, scopes, ties, grids, serve, warnings);
    }

    /** This scenario on a chip that differs only in its constants, on which no kernel's plan depends. */
    public Scenario withConstantsOf(Chip other) {
        return new Scenario(
                other, timing, fidelity, maxInstructions, seed, streams, scopes, ties, grids, serve, warnings);
    }

    /** These streams on the same chip, in place of whatever this scenario runs. Each has a name. */
    public Scenario withStreams(List<Fields> keys) {
        List<StreamSpec> others =
                keys.stream().map(stream -> StreamSpec.read(stream, "", chip)).toList();
        return new Scenario(
                chip,
                timing,
                fidelity,
                maxInstructions,
                seed,
                others,
                Scopes.of(others),
                StreamOrder.check(others),
                NamedTensors.grids(others),
                Optional.empty(),
                Warnings.NONE);
    }

    /** This scenario as it would have been read with these overrides after all others. No file is read again. */
    public Scenario with(Overrides more) {
        Fields document = Fields.of(Place.of("the scenario"), toPlain(StreamSpec::asWritten));
        return new ScenarioReader(more, maxInstructions).readAgain(document, scopes);
    }

    /** As a scenario file that depends on no other file and gives the same result. */
    public Map<String, Object> toPlain() {
        return toPlain(StreamSpec::toPlain);
    }

    private Map<String, Object> toPlain(Function<StreamSpec, Map<String, Object>> ofStream) {
        Map<String, Object> plain = new LinkedHashMap<>();
        plain.put(Formats.VERSION_KEY.name(), Formats.VERSION);
        plain.put(ScenarioKeys.CHIP.name(), chip.toPlain());
        plain.put(ScenarioKeys.TIMING.name(), Names.of(timing));
        if (fidelity != Fidelity.DETAILED || serve.isPresent()) {
            plain.put(ScenarioKeys.FIDELITY.name(), Names.of(fidelity));
        }
        plain.put(ScenarioKeys.SEED.name(), seed);
        serve.ifPresentOrElse(
                served -> plain.put(ScenarioKeys.SERVE.name(), served.toPlain()),
                () -> plain.put(
                        ScenarioKeys.STREAMS.name(),
                        streams.stream().map(ofStream).toList()));
        return plain;
    }
}
