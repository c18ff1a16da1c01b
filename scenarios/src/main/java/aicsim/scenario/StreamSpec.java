package aicsim.scenario;

import aicsim.hardware.chip.Chip;
import aicsim.input.Fields;
import aicsim.input.Value;
import aicsim.kernel.Target;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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
        IntList coreIds,
        int priority,
        long startPicos,
        List<String> after,
        Arrivals arrivals,
        int warmup,
        Sizes sizes,
        List<KernelSpec> kernels) {
    static final List<String> KEYS = List.of(
            "name", "core_ids", "priority", "start", "after", "repeat", "arrivals", "warmup", "sizes", "kernels");

    static StreamSpec read(Fields keys, String name, Chip chip) {
        IntList coreIds = keys.get("core_ids")
                .map(ids -> CoreIds.read(ids, chip))
                .orElseGet(() -> IntArrayList.toList(IntStream.range(0, chip.cores())));
        Arrivals arrivals = ArrivalsReader.read(keys);
        int warmup = keys.integer("warmup", 0, Integer.MAX_VALUE).orElse(0);
        if (warmup >= arrivals.count()) {
            throw keys.error("warmup", "leaves none of the " + arrivals.count() + " requests to measure");
        }
        Sizes sizes = new Sizes(keys.get("sizes"));
        List<KernelSpec> kernels = new ArrayList<>();
        for (Value kernel : keys.require("kernels").asList()) {
            kernels.add(new KernelSpec(kernel.asFields(), kernels.size() + 1, new Target(chip, coreIds.size()), sizes));
        }
        if (kernels.isEmpty()) {
            throw keys.error("kernels", "the list is empty");
        }
        return new StreamSpec(
                keys,
                name,
                coreIds,
                keys.integer("priority", Integer.MIN_VALUE, Integer.MAX_VALUE).orElse(0),
                keys.get("start").map(Value::asPicos).orElse(0L),
                keys.get("after").map(StreamSpec::names).orElse(List.of()),
                arrivals,
                warmup,
                sizes,
                List.copyOf(kernels));
    }

    /** One name, which may have spaces in it, or a list of names. */
    private static List<String> names(Value names) {
        return names.isText()
                ? List.of(names.asText())
                : names.asList().stream().map(Value::asText).distinct().toList();
    }

    Map<String, Object> toPlain() {
        Map<String, Object> plain = new LinkedHashMap<>();
        plain.put("name", name);
        plain.put("core_ids", CoreIds.spell(coreIds));
        keys.without(List.of("kernels")).toPlain().forEach(plain::putIfAbsent);
        plain.put("kernels", kernels.stream().map(KernelSpec::toPlain).toList());
        return plain;
    }
}
