package aicsim.scenario;

import aicsim.input.Fields;
import aicsim.input.InputException;
import aicsim.input.Place;
import aicsim.input.Value;
import aicsim.input.Warnings;
import aicsim.kernel.Kernel;
import aicsim.kernel.Knob;
import aicsim.op.Ops;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Turns the {@link Knob}s of one kernel. To write one key is not enough, since the op would choose the others anew:
 * attention would become another implementation, and a matmul's tile would lose the library's strategy. So this keeps
 * every other choice, and then writes only the keys that it takes to do so.
 */
public final class Tweaks {
    /** The value that leaves a key to the op. */
    private static final String OPEN = "";

    private final Scenario scenario;
    private final StreamSpec stream;
    private final KernelSpec spec;
    private final String prefix;
    private final Set<String> held;
    private final Map<String, String> given;

    /** No tweak writes a key that is held, or one inside it. */
    public Tweaks(Scenario scenario, Address address, Set<String> held) {
        this.scenario = scenario;
        this.stream = scenario.streams().get(address.stream());
        this.spec = scenario.kernel(address);
        this.prefix = scenario.scopes().prefixOfKernel(address);
        this.held = held;
        this.given = choicesOf(spec.largest());
    }

    /** All that its author or its op chose. Two plans of one kernel are the same if these are. */
    public static Map<String, String> choicesOf(Kernel kernel) {
        Map<String, String> choices = new LinkedHashMap<>();
        kernel.description().tiling().forEach((key, value) -> choices.put(key, value.toString()));
        kernel.knobs().forEach(knob -> choices.putIfAbsent(knob.key(), knob.present()));
        return choices;
    }

    public Tweak asGiven() {
        return new Tweak(spec.largest(), List.of());
    }

    /** The kernel with each other value of one of its knobs that is not refused. It may be a tweak's kernel. */
    public Stream<Tweak> turn(Kernel from, Knob knob) {
        Map<String, String> present = choicesOf(from);
        return knob.others().stream()
                .filter(value -> !isHeld(knob.key()))
                .flatMap(value -> {
                    Map<String, String> wanted = new LinkedHashMap<>(present);
                    knob.resets().forEach(wanted::remove);
                    wanted.put(knob.key(), value);
                    Map<String, String> refitted = new LinkedHashMap<>(wanted);
                    knob.refits().forEach(refitted::remove);
                    refitted.put(knob.key(), value);
                    return with(wanted).or(() -> with(refitted)).stream();
                })
                .filter(tweak -> !choicesOf(tweak.kernel()).equals(present));
    }

    /** The kernel with these choices in place of its own, unless that is refused. Those not listed are the op's. */
    public Optional<Tweak> with(Map<String, String> choices) {
        Map<String, String> all = toWrite(choices);
        return plan(all)
                .filter(this::passesReview)
                .map(kernel -> new Tweak(
                        kernel,
                        fewest(all, choicesOf(kernel)).entrySet().stream()
                                .map(key -> prefix + key.getKey() + "=" + key.getValue())
                                .toList()));
    }

    /** The kernel's keys as written, after the settings of a tweak. */
    public Map<String, Object> keysAfter(List<String> set) {
        Map<String, String> changes = new LinkedHashMap<>();
        for (String setting : set) {
            int equals = setting.indexOf('=', prefix.length());
            changes.put(setting.substring(prefix.length(), equals), setting.substring(equals + 1));
        }
        Map<String, Object> keys = new LinkedHashMap<>(written(changes).toPlain());
        keys.values().removeIf(OPEN::equals);
        return keys;
    }

    /** The keys that were written and that no tweak changes. */
    public Fields fixedKeys() {
        return spec.keys().without(toWrite(Map.of()).keySet());
    }

    /** One execution of a kernel that is not drawn, on its stream's cores of an otherwise idle chip. */
    public Scenario alone(Kernel kernel) {
        Value keys = written(toWrite(choicesOf(kernel))).without(Ops.WAITS_FOR).toValue();
        Place place = stream.keys().place();
        return scenario.withStreams(List.of(stream.keys()
                .without(
                        StreamKeys.START,
                        StreamKeys.AFTER,
                        StreamKeys.REPEAT,
                        StreamKeys.ARRIVALS,
                        StreamKeys.WARMUP,
                        StreamKeys.SIZES)
                .with(StreamKeys.NAME.at(place, stream.name()))
                .with(Value.list(place, StreamKeys.KERNELS.name(), List.of(keys)))));
    }

    private Map<String, String> toWrite(Map<String, String> choices) {
        Map<String, String> all = new LinkedHashMap<>(choices);
        given.keySet().stream().filter(spec.keys()::has).forEach(key -> all.putIfAbsent(key, OPEN));
        all.keySet().removeIf(this::isHeld);
        return all;
    }

    /** Leaves out each key without which the choices come out the same. */
    private Map<String, String> fewest(Map<String, String> all, Map<String, String> choices) {
        Predicate<Map<String, String>> suffices = keys ->
                plan(keys).map(Tweaks::choicesOf).filter(choices::equals).isPresent();
        Map<String, String> changed = new LinkedHashMap<>(all);
        changed.entrySet().removeAll(given.entrySet());
        Map<String, String> needed = suffices.test(changed) ? changed : all;
        for (String key : List.copyOf(needed.keySet())) {
            Map<String, String> fewer = new LinkedHashMap<>(needed);
            fewer.remove(key);
            needed = suffices.test(fewer) ? fewer : needed;
        }
        return needed;
    }

    /** A program that races, or whose tiles newly wrap round, would win by not doing its work. */
    private boolean passesReview(Kernel kernel) {
        try {
            Warnings found = ScenarioReader.review(kernel, scenario.fidelity(), scenario.maxInstructions());
            return scenario.warnings().covers(found);
        } catch (InputException refused) {
            return false;
        }
    }

    private Optional<Kernel> plan(Map<String, String> changes) {
        try {
            return Optional.of(spec.largestWith(written(changes)));
        } catch (InputException refused) {
            return Optional.empty();
        }
    }

    private Fields written(Map<String, String> changes) {
        Fields keys = spec.keys();
        for (Map.Entry<String, String> change : changes.entrySet()) {
            keys = keys.withAt(change.getKey(), Value.text(keys.place(), change.getKey(), change.getValue()));
        }
        return keys;
    }

    private boolean isHeld(String key) {
        return held.stream().anyMatch(outer -> key.equals(outer) || key.startsWith(outer + "."));
    }
}
