package aicsim.kernel;

import aicsim.hardware.chip.DataType;
import aicsim.hardware.memory.Layout;
import aicsim.input.Fields;
import aicsim.input.Key;
import aicsim.input.KeyTable;

/** The keys that size a tensor which is only moved: the source of a copy, or a tensor of a program. */
public final class TensorSize {
    public static final KeyTable TABLE = new KeyTable("tensor_size");
    public static final Key<Long> BYTES =
            TABLE.optional("bytes", KernelKeys.BYTES.asSize(), "", "The tensor's size, in place of the next three");
    public static final Key<Long> M = TABLE.optional("m", KernelKeys.LONG_SIZE, "", "Its rows");
    public static final Key<Long> N = TABLE.optional("n", KernelKeys.LONG_SIZE, "", "Its columns");
    public static final Key<DataType> DTYPE =
            TABLE.withDefault("dtype", KernelKeys.DATA_TYPE, DataType.BF16, "Its elements");

    private TensorSize() {}

    /** A tensor that is sized by {@code bytes} is one row of them. */
    public static Layout read(Fields keys) {
        if (keys.has(BYTES) == (keys.has(M) || keys.has(N))) {
            throw keys.error(BYTES, "the tensor is sized either by bytes, or by m, n and dtype");
        }
        DataType type = keys.read(DTYPE);
        if (keys.has(BYTES)) {
            keys.setAside(DTYPE, "on a tensor that is sized by bytes");
        }
        return keys.get(BYTES)
                .map(bytes -> Layout.matrix(1, bytes, DataType.INT8))
                .orElseGet(() -> Extents.matrix(keys, M, N, type));
    }
}
