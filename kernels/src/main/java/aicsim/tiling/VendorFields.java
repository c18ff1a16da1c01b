package aicsim.tiling;

import aicsim.hardware.Ints;
import aicsim.hardware.chip.Chip;
import aicsim.hardware.chip.Family;
import aicsim.input.Fields;
import aicsim.input.Names;
import aicsim.input.Value;
import aicsim.kernel.Kernel;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The fields of Ascend C's {@code TCubeTiling} and of the 950's matmul tiling. */
final class VendorFields {
    private static final List<String> TRANSLATED = names("""
            usedCoreNum Ka Kb singleCoreM singleCoreN singleCoreK baseM baseN baseK depthA1 depthB1 stepM stepN stepKa
            stepKb iterateOrder dbL0A dbL0B dbL0C mL1 nL1 kL1 skSingleCoreK mTailCnt nTailCnt l1BufferNum l0cDB isHf32
            """);

    /** Sizes of scratch space, which follow from the other fields and take no time. */
    private static final List<String> BOOKKEEPING =
            names("shareMode shareL1Size shareL0CSize shareUbSize transLength reserved");

    /** Features that are not modelled, and that 0 switches off. */
    private static final List<String> OFF_AT_ZERO = names("""
            isBias depthAL1CacheUB depthBL1CacheUB mxTypePara l2CacheDisable mTailMain nTailMain nd2nzA nd2nzB
            """);

    /** Counts that are not modelled, and that change nothing up to 1. */
    private static final List<String> OFF_AT_ONE = names("""
            batchM batchN singleBatchM singleBatchN BatchNum ALayoutInfoB ALayoutInfoS ALayoutInfoN ALayoutInfoG
            ALayoutInfoD BLayoutInfoB BLayoutInfoS BLayoutInfoN BLayoutInfoG BLayoutInfoD CLayoutInfoB CLayoutInfoS1
            CLayoutInfoN CLayoutInfoG CLayoutInfoS2 mBaseTailSplitCnt nBaseTailSplitCnt ubDB mTileCntL2 nTileCntL2
            """);

    static final List<String> NAMES = Stream.of(TRANSLATED, BOOKKEEPING, OFF_AT_ZERO, OFF_AT_ONE)
            .flatMap(List::stream)
            .toList();

    private final Translation out;
    private final Dump dump;
    private final Fields kernel;

    VendorFields(Translation out, Fields kernel) {
        this.out = out;
        this.dump = out.dump();
        this.kernel = kernel;
    }

    void translate() {
        rename("cores", "usedCoreNum");
        rename("k", "Ka", "Kb");
        rename("l0c_buffers", "dbL0C", "l0cDB");
        rename("l1_buffers", "l1BufferNum");
        dump.take("isHf32").filter(Value::asBoolean).ifPresent(field -> out.put("dtype", field, "hf32"));
        slots(
                "l0_buffers",
                Stream.of("dbL0A", "dbL0B")
                        .flatMap(name -> dump.take(name).stream())
                        .map(field -> new Slots(field, count(field))));
        slots("l1_buffers", Stream.concat(l1Slots("A", "M").stream(), l1Slots("B", "N").stream()));
        blocks();
        splitK("singleCoreK");
        ascend950();
        BOOKKEEPING.forEach(dump::take);
        OFF_AT_ZERO.forEach(name -> requireOff(name, 0));
        OFF_AT_ONE.forEach(name -> requireOff(name, 1));
    }

    private record Slots(Value field, long count) {}

    /** The vendor counts the slots of A and B apart. The fewer always fit. */
    private void slots(String key, Stream<Slots> ofOperands) {
        List<Slots> sorted =
                ofOperands.sorted(Comparator.comparingLong(Slots::count)).toList();
        for (Slots slots : sorted) {
            Slots fewest = sorted.get(0);
            out.put(key, fewest.field, fewest.count);
            if (slots.count != fewest.count) {
                out.lose(
                        slots.field,
                        "gives " + slots.count + " slots, and " + fewest.field.key() + " gives " + fewest.count
                                + "; aicsim has one count for A and B");
            }
        }
    }

    /** depthA1 = stepM × stepKa × slots, and likewise for B. */
    private Optional<Slots> l1Slots(String operand, String side) {
        String key = "l1_k" + Names.lower(operand);
        Optional<Value> stepK = dump.take("stepK" + operand);
        Optional<Value> stepSide = dump.take("step" + side);
        Optional<Value> depth = dump.take("depth" + operand + "1");
        long tiles = stepSide.map(VendorFields::count).orElse(1L);
        stepSide.filter(field -> tiles > 1)
                .ifPresent(field -> out.lose(field, "an L1 slot holds one tile along " + side + " in aicsim"));
        stepK.ifPresent(field -> out.put(key, field, count(field) * base("k", field)));
        return depth.map(field -> {
            // Without stepK, the depth is two slots wherever it can be, as the vendor's tiler makes it.
            long whole = count(field) / tiles;
            long steps = stepK.map(VendorFields::count).orElse(whole % 2 == 0 ? Math.max(1, whole / 2) : whole);
            if (count(field) % (steps * tiles) != 0) {
                throw field.error(
                        "must be a multiple of step" + side + " x stepK" + Names.lower(operand) + ", " + steps * tiles);
            }
            out.put(key, field, steps * base("k", field));
            return new Slots(field, whole / steps);
        });
    }

    /** A core's share that is larger than one tile is a block. iterateOrder 0 walks it along M first. */
    private void blocks() {
        Optional<Value> rows = dump.take("singleCoreM");
        Optional<Value> columns = dump.take("singleCoreN");
        Optional<Value> order = dump.take("iterateOrder");
        if (rows.isPresent() != columns.isPresent()) {
            throw rows.or(() -> columns).orElseThrow().error("singleCoreM and singleCoreN come together");
        }
        if (rows.isEmpty()) {
            order.ifPresent(field -> out.put("order", field, field.asInt(0, 1) == 0 ? "column_major" : "row_major"));
            return;
        }
        Value m = rows.get();
        Value n = columns.orElseThrow();
        if (count(m) != base("m", m) || count(n) != base("n", n)) {
            out.put("order", m, "blocks");
            out.put("block_m", m, count(m));
            out.put("block_n", n, count(n));
        }
        if (count(m) > base("m", m) && count(n) > base("n", n)) {
            order.filter(field -> field.asInt(0, 1) == 0)
                    .ifPresent(field -> out.lose(field, "aicsim walks a core's block along N first, not M"));
        }
    }

    private void splitK(String name) {
        dump.take(name).filter(field -> field.asLong(0, Kernel.MAX_SIZE) > 0).ifPresent(field -> {
            Optional<Long> k = out.get("k").or(() -> kernel.get("k")).map(VendorFields::count);
            if (k.isEmpty()) {
                out.lose(field, "the tiling does not say what K is, so its parts cannot be counted");
            } else if (count(field) < k.get()) {
                long parts = Ints.ceilDiv(k.get(), count(field));
                out.put("split_k", field, parts);
                if (count(field) - k.get() / parts > Family.CUBE_BLOCK) {
                    out.lose(field, "aicsim cuts K into " + parts + " equal parts");
                }
            }
        });
    }

    /** The kernels that take this structure deal their tiles in a sliding window. */
    private void ascend950() {
        dump.take("kL1").ifPresent(field -> {
            out.put("l1_ka", field, count(field));
            out.put("l1_kb", field, count(field));
            if (out.get("order").isEmpty()) {
                out.put("order", field, "sliding_window");
            }
        });
        for (String side : List.of("m", "n")) {
            dump.take(side + "L1")
                    .filter(field -> count(field) > base(side, field))
                    .ifPresent(field -> out.lose(field, "an L1 slot holds one tile along " + side + " in aicsim"));
        }
        splitK("skSingleCoreK");
        List<Value> cuts = Stream.of("mTailCnt", "nTailCnt")
                .flatMap(name -> dump.take(name).stream())
                .toList();
        if (!cuts.isEmpty()) {
            out.put("tail_split", cuts.get(0), cuts.stream().anyMatch(field -> field.asInt(0, Chip.MAX_CORES) > 1));
        }
    }

    private void rename(String key, String... names) {
        for (String name : names) {
            dump.take(name).ifPresent(field -> out.put(key, field, count(field)));
        }
    }

    private void requireOff(String name, int off) {
        dump.take(name)
                .filter(field -> !field.asText().equalsIgnoreCase("false"))
                .filter(field -> field.asText().equalsIgnoreCase("true") || field.asLong(0, Long.MAX_VALUE) > off)
                .ifPresent(field -> out.lose(field, "aicsim does not model this"));
    }

    private long base(String side, Value neededBy) {
        return count(out.get("base_" + side)
                .or(() -> kernel.get("base_" + side))
                .orElseThrow(() -> neededBy.error("means nothing without base" + side.toUpperCase(Locale.ROOT))));
    }

    private static long count(Value field) {
        return field.asLong(1, Kernel.MAX_SIZE);
    }

    private static List<String> names(String spaced) {
        return List.of(spaced.strip().split("\\s+", -1));
    }
}
