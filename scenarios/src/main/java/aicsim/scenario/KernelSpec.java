package aicsim.scenario;

import static java.util.Objects.requireNonNull;

import aicsim.hardware.memory.TensorUse;
import aicsim.input.Fields;
import aicsim.input.Value;
import aicsim.kernel.Draw;
import aicsim.kernel.Kernel;
import aicsim.kernel.KernelKeys;
import aicsim.kernel.Op;
import aicsim.kernel.SizeDistribution;
import aicsim.kernel.Target;
import aicsim.op.Ops;
import aicsim.tiling.GivenTiling;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** One entry of a stream's {@code kernels}. If some of its keys are drawn, it gives another kernel for each request. */
public final class KernelSpec {
    private final String name;
    private final Op op;
    private final Fields keys;
    private final Target target;
    private final List<Value> namedSizes = new ArrayList<>();
    private final Map<String, Draw> draws = new LinkedHashMap<>();
    private final List<Value> largestDraws;
    private final Kernel largest;
    private final List<Value> waitsFor;

    KernelSpec(Fields written, int position, Target target, Sizes sizes) {
        this.op = Ops.of(written);
        written.allowOnly(Stream.concat(Ops.keysOf(op).stream(), Stream.of(GivenTiling.KEY.name()))
                .toList());
        Fields tracked = GivenTiling.expand(written, op, target);
        this.keys = tracked.untracked();
        this.name = nameOf(tracked, position);
        this.target = target;
        this.waitsFor = keys.get(Ops.WAITS_FOR).orElse(List.of());
        for (String key : op.keys().sizes()) {
            keys.get(key).ifPresent(size -> {
                if (sizes.isNamedBy(size)) {
                    namedSizes.add(size);
                } else if (!size.isText()) {
                    draws.put(key, sizeDraw(tracked.require(key)));
                }
            });
        }
        keys.values().forEach(value -> op.draw(value).ifPresent(draw -> draws.put(value.key(), draw)));
        this.largestDraws = settle(sizes.largest(), Draw::largest);
        this.largest = plan(tracked, largestDraws);
        if (keys.read(KernelKeys.L2) == KernelKeys.L2State.WARM
                && largest.operands().stream().noneMatch(use -> use.caching() == TensorUse.Caching.WARM)) {
            tracked.setAside(
                    KernelKeys.L2,
                    "on a kernel with no input that passes through L2; 'bypass: none' sends them all there");
        }
    }

    /** The name that these keys give, or else that of their op and their position in the stream, from 1. */
    static String nameOf(Fields keys, int position) {
        return keys.get(Ops.NAME).orElse(Ops.of(keys).name() + "-" + position);
    }

    public String name() {
        return name;
    }

    public String op() {
        return op.name();
    }

    public boolean isDrawn() {
        return !namedSizes.isEmpty() || !draws.isEmpty();
    }

    /** The kernel or, if it is drawn, the largest that it can be. */
    public Kernel largest() {
        return largest;
    }

    /** The values of the drawn keys for one request. */
    public List<Value> draw(Map<String, Integer> requestSizes, Random random) {
        return settle(requestSizes, (draw, kernel) -> draw.next(random, kernel));
    }

    /** The kernel for values that {@link #draw} gave. */
    public Kernel plan(List<Value> drawn) {
        return plan(keys, drawn);
    }

    /** What {@link #largest} would be with other keys, of which the same are drawn. */
    Kernel largestWith(Fields others) {
        return plan(others, largestDraws);
    }

    List<Value> waitsFor() {
        return waitsFor;
    }

    boolean usesSize(String size) {
        return namedSizes.stream().anyMatch(named -> named.asText().equals(size));
    }

    private Kernel plan(Fields written, List<Value> drawn) {
        return op.plan(with(written, drawn), target);
    }

    private static Fields with(Fields written, List<Value> drawn) {
        Fields settled = written;
        for (Value value : drawn) {
            settled = settled.with(value);
        }
        return settled;
    }

    /** As they were written, with the overrides among them. */
    public Fields keys() {
        return keys;
    }

    /** Its keys, with the overrides among them. */
    public Map<String, Object> toPlain() {
        Map<String, Object> plain = new LinkedHashMap<>();
        plain.put(Ops.NAME.name(), name);
        plain.put(Ops.OP.name(), op.name());
        keys.toPlain().forEach(plain::putIfAbsent);
        return plain;
    }

    private List<Value> settle(Map<String, Integer> requestSizes, BiFunction<Draw, Fields, Value> pick) {
        List<Value> drawn = new ArrayList<>();
        for (Value size : namedSizes) {
            drawn.add(withSize(size, requireNonNull(requestSizes.get(size.asText()))));
        }
        for (Draw draw : draws.values()) {
            drawn.add(pick.apply(draw, with(keys, drawn)));
        }
        return drawn;
    }

    private static Draw sizeDraw(Value size) {
        SizeDistribution distribution = SizeDistribution.read(size);
        return new Draw() {
            @Override
            public Value next(Random random, Fields kernel) {
                return withSize(size, distribution.next(random));
            }

            @Override
            public Value largest(Fields kernel) {
                return withSize(size, distribution.largest());
            }
        };
    }

    private static Value withSize(Value written, int size) {
        return Value.text(written.place(), written.key(), Integer.toString(size));
    }
}
