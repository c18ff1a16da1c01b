package aicsim.tiling;

import aicsim.input.Documents;
import aicsim.input.Fields;
import aicsim.input.InputException;
import aicsim.input.Key;
import aicsim.input.KeyTable;
import aicsim.input.Names;
import aicsim.input.Type;
import aicsim.input.Value;
import aicsim.kernel.Op;
import aicsim.kernel.Target;
import aicsim.kernel.matmul.MatmulOp;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A tiling from a file or a mapping, in our keys.
 *
 * @param keys each placed where the field that gave it was written
 * @param losses what the tiling says that the keys cannot, each as a whole message
 */
public record GivenTiling(List<Value> keys, List<String> losses) {
    public static final Key<Value> KEY = new KeyTable("given_tiling")
            .optional(
                    "tiling",
                    Type.asWritten("a file, or a mapping", Type.json("string", "object")),
                    "",
                    "Tiling keys, or the [fields of a vendor's tiling](inputs.md#tilings); the kernel's own keys win");
    public static final List<String> SHAPE = List.of("m", "n", "k");

    /** Reads a mapping, or a path that starts from the file in which it was written. */
    public static GivenTiling read(Value tiling, Op op, Fields kernel) {
        Dump dump = tiling.isText()
                ? Dump.read(Documents.resolve(Documents.folderOf(tiling.place()), tiling))
                : Dump.of(tiling);
        if (dump.rest().isEmpty()) {
            throw tiling.error((tiling.isText() ? tiling.asText() : "it")
                    + " has no field; expected JSON, or lines such as baseM=128");
        }
        Translation translation = new Translation(dump);
        op.keys().names().forEach(key -> dump.take(key).ifPresent(value -> translation.keep(key, value)));
        List<String> known = new ArrayList<>(op.keys().names());
        if (op instanceof MatmulOp) {
            new VendorFields(translation, kernel).translate();
            known.addAll(VendorFields.NAMES);
        }
        for (Value unknown : dump.rest()) {
            Names.nearest(unknown.key(), known).ifPresent(near -> {
                throw unknown.error("unknown field; did you mean '" + near + "'?");
            });
            translation.lose(unknown, "aicsim does not know this field");
        }
        return translation.result();
    }

    /** The kernel with the keys of its {@code tiling} in place of that. A key of its own wins, even an empty one. */
    public static Fields expand(Fields kernel, Op op, Target target) {
        Fields expanded = kernel.without(KEY);
        if (!kernel.has(KEY)) {
            return expanded;
        }
        GivenTiling tiling = read(kernel.read(KEY), op, kernel);
        if (!tiling.losses.isEmpty()) {
            throw new InputException(tiling.losses.get(0) + ". To go on without it, remove it or use --tiling");
        }
        tiling.requireFit(kernel, target.cores());
        for (Value value : tiling.keys) {
            expanded = kernel.keys().contains(value.key()) ? expanded : expanded.with(value);
        }
        return expanded;
    }

    /** Refuses a tiling that was made for another shape, or for more cores than there are. */
    public void requireFit(Fields kernel, int cores) {
        for (Value value : keys) {
            Optional<Value> own = kernel.get(value.key());
            if (SHAPE.contains(value.key()) && own.isPresent() && number(own.get()) != number(value)) {
                throw value.error("the tiling was made for " + value.asText() + ", and the kernel has "
                        + own.get().asText());
            }
            if (value.key().equals("cores") && own.isEmpty() && number(value) > cores) {
                throw value.error("the tiling uses " + value.asText() + " cores, and there are " + cores
                        + "; choose another chip, or set cores");
            }
        }
    }

    private static long number(Value value) {
        return value.asLong(1, Long.MAX_VALUE);
    }
}
