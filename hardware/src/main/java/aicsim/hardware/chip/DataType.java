package aicsim.hardware.chip;

import aicsim.input.Names;
import aicsim.input.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** An element type. Whether Cube can multiply it is up to the {@link Family}. */
public enum DataType {
    FP32(32, "float float32 f32"),
    HF32(32, "tf32 hifloat32"),
    INT32(32, ""),
    FP16(16, "float16 half f16"),
    BF16(16, "bfloat16"),
    INT8(8, ""),
    FP8(8, "float8 float8_e4m3fn float8_e4m3 float8_e5m2 fp8_e4m3 fp8_e4m3fn fp8_e5m2 e4m3 e5m2"),
    HIF8(8, "hifloat8"),
    MXFP8(8, ""),
    MXFP4(4, "fp4 float4_e2m1 float4_e1m2"),
    INT4(4, "");

    private static final Map<String, DataType> BY_SPELLING = spellings();

    private final int bits;
    private final String otherSpellings;

    DataType(int bits, String otherSpellings) {
        this.bits = bits;
        this.otherSpellings = otherSpellings;
    }

    /** The type by our name, or as CANN ({@code DT_BF16}) or PyTorch ({@code torch.bfloat16}) spell it. */
    public static Optional<DataType> named(String spelling) {
        String name = Names.lower(spelling);
        for (String prefix : List.of("dt_", "torch.")) {
            name = name.startsWith(prefix) ? name.substring(prefix.length()) : name;
        }
        return Optional.ofNullable(BY_SPELLING.get(name));
    }

    public static DataType read(Value value) {
        return named(value.asText()).orElseGet(() -> value.asChoice(DataType.class));
    }

    public int bits() {
        return bits;
    }

    /** The bytes that hold so many elements. */
    public long bytes(long elements) {
        return (elements * bits + 7) >> 3;
    }

    /** Whether each 32 values along K share a one-byte scale. */
    public boolean isMicroscaled() {
        return this == MXFP8 || this == MXFP4;
    }

    @Override
    public String toString() {
        return Names.of(this);
    }

    private static Map<String, DataType> spellings() {
        Map<String, DataType> spellings = new HashMap<>();
        for (DataType type : values()) {
            for (String spelling : (type + " " + type.otherSpellings).strip().split(" ", -1)) {
                spellings.put(spelling, type);
            }
        }
        return spellings;
    }
}
