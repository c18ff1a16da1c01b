package aicsim.scenario;

import static aicsim.scenario.StreamKeys.AFTER;
import static aicsim.scenario.StreamKeys.CORE_IDS;
import static aicsim.scenario.StreamKeys.CORE_LIMIT;
import static aicsim.scenario.StreamKeys.KERNELS;
import static aicsim.scenario.StreamKeys.NAME;
import static aicsim.scenario.StreamKeys.PRIORITY;
import static aicsim.scenario.StreamKeys.SIZES;
import static aicsim.scenario.StreamKeys.START;
import static aicsim.scenario.StreamKeys.WARMUP;

import aicsim.hardware.chip.Chip;
import aicsim.hardware.memory.Allowance;
import aicsim.input.Fields;
import aicsim.input.Value;
import aicsim.kernel.AllowanceKeys;
import aicsim.kernel.Target;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/**
 * A workload that serves one request at a time; a request runs the kernels once, in order.
 *
 * @param keys the stream as it was written
 * @param startPicos it begins no earlier than this, nor before the streams named in {@code after} have ended
 * @param warmup how many of the first requests are left out of the statistics
 */
public record StreamSpec(
        Fields keys,
        String name,
        CoreSet cores,
        int priority,
        Allowance allowance,
        long startPicos,
        List<String> after,
        Arrivals arrivals,
        int warmup,
        Sizes sizes,
        List<KernelSpec> kernels) {

    static StreamSpec read(Fields keys, String usualName, Chip chip) {
        IntList coreIds = keys.get(CORE_IDS)
                .map(ids -> CoreIds.read(ids, chip))
                .orElseGet(() -> IntArrayList.toList(IntStream.range(0, chip.cores())));
        CoreSet cores =
                new CoreSet(coreIds, keys.read(CORE_LIMIT).map(OptionalInt::of).orElse(OptionalInt.empty()));
        Allowance allowance = AllowanceKeys.read(keys);
        Arrivals arrivals = ArrivalsReader.read(keys);
        int warmup = keys.read(WARMUP);
        if (warmup >= arrivals.count()) {
            throw keys.error(WARMUP, "leaves none of the " + arrivals.count() + " requests to measure");
        }
        Optional<Fields> namedSizes = keys.get(SIZES);
        Sizes sizes = new Sizes(namedSizes);
        List<KernelSpec> kernels = new ArrayList<>();
        for (Value kernel : keys.read(KERNELS).asList()) {
            kernels.add(new KernelSpec(kernel.asFields(), kernels.size() + 1, new Target(chip, cores.count()), sizes));
        }
        if (kernels.isEmpty()) {
            throw keys.error(KERNELS, "the list is empty");
        }
        namedSizes.ifPresent(named -> named.keys().stream()
                .filter(size -> kernels.stream().noneMatch(kernel -> kernel.usesSize(size)))
                .forEach(size -> named.setAside(size, "as a size that no kernel of its stream names")));
        return new StreamSpec(
                keys.untracked(),
                keys.get(NAME).orElse(usualName),
                cores,
                keys.read(PRIORITY),
                allowance,
                keys.read(START),
                keys.get(AFTER).orElse(List.of()).stream()
                        .map(Value::asText)
                        .distinct()
                        .toList(),
                arrivals,
                warmup,
                sizes,
                List.copyOf(kernels));
    }

    /** The AI Cores that its kernels may run on. */
    public IntList coreIds() {
        return cores.ids();
    }

    /** Whether it would use more cores if the chip had them. */
    public boolean takesAnyCore() {
        return !keys.has(CORE_IDS) && cores.limit().isEmpty();
    }

    /** Whether the seed has a say in it. */
    public boolean isRandom() {
        return arrivals instanceof Arrivals.Poisson || kernels.stream().anyMatch(KernelSpec::isDrawn);
    }

    /** Keys that need no other file, and that list its cores. */
    Map<String, Object> toPlain() {
        Map<String, Object> plain = new LinkedHashMap<>();
        plain.put(NAME.name(), name);
        plain.put(CORE_IDS.name(), CoreIds.spell(coreIds()));
        keys.without(KERNELS).toPlain().forEach(plain::putIfAbsent);
        plain.put(KERNELS.name(), kernels.stream().map(KernelSpec::toPlain).toList());
        if (arrivals instanceof Arrivals.Recorded recorded) {
            plain.put(StreamKeys.ARRIVALS.name(), recorded.toPlain());
        }
        return plain;
    }

    /** The same, but its cores are left to the chip if they were. */
    Map<String, Object> asWritten() {
        Map<String, Object> plain = toPlain();
        if (!keys.has(CORE_IDS)) {
            plain.remove(CORE_IDS.name());
        }
        return plain;
    }
}
