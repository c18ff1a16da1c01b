package aicsim.hardware.chip;

import aicsim.input.Names;
import java.util.Arrays;
import java.util.List;

/** A generation of AI Core. What differs between generations and is not a number in a chip file is here. */
public enum Family {
    /** NpuArch 3510. */
    ASCEND950("Ascend950"),
    /** NpuArch 2201: Atlas A2 and A3. */
    ASCEND910B("Ascend910B");

    /** Cube multiplies blocks of 16 rows by 16 columns. */
    public static final int CUBE_BLOCK = 16;

    private final String title;

    Family(String title) {
        this.title = title;
    }

    /** How far along K one block gets in a cycle; 0 for a type that Cube lacks. */
    public int cubeDepth(DataType type) {
        boolean is950 = this == ASCEND950;
        return switch (type) {
            case FP32 -> is950 ? 1 : 4;
            case HF32 -> 8;
            case FP16, BF16 -> 16;
            case INT8 -> 32;
            case FP8, HIF8, MXFP8 -> is950 ? 32 : 0;
            case MXFP4 -> is950 ? 64 : 0;
            case INT4 -> is950 ? 0 : 64;
            case INT32 -> 0;
        };
    }

    public List<DataType> cubeTypes() {
        return Arrays.stream(DataType.values())
                .filter(type -> cubeDepth(type) > 0)
                .toList();
    }

    /** Whether data can pass between the cube and vector cores on chip (L0C to UB, UB to L1), or only through L2. */
    public boolean linksCubeAndVector() {
        return this == ASCEND950;
    }

    /** Fixpipe is slow to store rows whose pitch is not a multiple of this. */
    public int alignmentBytes() {
        return this == ASCEND950 ? 128 : 512;
    }

    /** Whether a fused function widens its inputs in registers, and so needs no wide copy of them in UB. */
    public boolean widensInRegisters() {
        return this == ASCEND950;
    }

    /** The name of the class that has the vendor's tiling rules. */
    public String libraryClass() {
        return "aicsim.kernel.matmul.library." + Names.lower(title) + "." + title + "Library";
    }

    @Override
    public String toString() {
        return title;
    }
}
