package aicsim.hardware.chip;

import aicsim.input.Fields;
import aicsim.input.Value;
import java.util.Arrays;
import java.util.List;

/**
 * A generation of AI Core, as its data file describes it. Code asks a family what it can do, never which one it is.
 * There is one instance for each file.
 */
public final class Family {
    /** Cube multiplies blocks of 16 rows by 16 columns. */
    public static final int CUBE_BLOCK = 16;

    private static final int MAX_VALUE = 1 << 16;

    /**
     * What a vector core can do.
     *
     * @param issuePorts how many steps of one fused function can run at once
     * @param transcendentalsPerCycle elements of exp, ln, sqrt or divide
     * @param reduceCycles for the sum or maximum of one register's lanes
     */
    public record VectorRates(int issuePorts, int transcendentalsPerCycle, int reduceCycles) {}

    private final String name;
    private final String libraryClass;
    private final int[] cubeDepths = new int[DataType.values().length];
    private final boolean linksCubeAndVector;
    private final int alignmentBytes;
    private final VectorRates vectorRates;
    private final boolean widensInRegisters;
    private final boolean computesInBf16;
    private final AttentionRules attentionRules;
    private final IniRules iniRules;
    private final Fields figures;

    Family(String name, Fields file) {
        file.allowOnly(List.of(
                "library",
                "cube_depth",
                "links_cube_and_vector",
                "alignment_bytes",
                "vector",
                "attention",
                "ini",
                "figures"));
        this.name = name;
        this.libraryClass = file.require("library").asText();
        for (Value depth : file.require("cube_depth").asFields().values()) {
            DataType type = DataType.read(Value.text(depth.place(), "cube_depth", depth.key()));
            cubeDepths[type.ordinal()] = count(depth);
        }
        this.linksCubeAndVector = file.require("links_cube_and_vector").asBoolean();
        this.alignmentBytes = count(file.require("alignment_bytes"));
        Fields vector = file.require("vector")
                .asFields()
                .allowOnly(List.of(
                        "issue_ports",
                        "transcendentals_per_cycle",
                        "reduce_cycles",
                        "widens_in_registers",
                        "computes_in_bf16"));
        this.vectorRates = new VectorRates(
                count(vector.require("issue_ports")),
                count(vector.require("transcendentals_per_cycle")),
                count(vector.require("reduce_cycles")));
        this.widensInRegisters = vector.require("widens_in_registers").asBoolean();
        this.computesInBf16 = vector.require("computes_in_bf16").asBoolean();
        this.attentionRules = AttentionRules.read(file.require("attention").asFields());
        this.iniRules = IniRules.read(file.require("ini").asFields());
        this.figures = file.require("figures").asFields();
    }

    /** The name of the class that has the vendor's tiling rules. */
    public String libraryClass() {
        return libraryClass;
    }

    /** How far along K one block gets in a cycle; 0 for a type that Cube lacks. */
    public int cubeDepth(DataType type) {
        return cubeDepths[type.ordinal()];
    }

    public List<DataType> cubeTypes() {
        return Arrays.stream(DataType.values())
                .filter(type -> cubeDepth(type) > 0)
                .toList();
    }

    /** Whether data can pass between the cube and vector cores on chip (L0C to UB, UB to L1), or only through L2. */
    public boolean linksCubeAndVector() {
        return linksCubeAndVector;
    }

    /** Fixpipe is slow to store rows whose pitch is not a multiple of this. */
    public int alignmentBytes() {
        return alignmentBytes;
    }

    public VectorRates vectorRates() {
        return vectorRates;
    }

    /** Whether a fused function widens its inputs in registers, and so needs no wide copy of them in UB. */
    public boolean widensInRegisters() {
        return widensInRegisters;
    }

    /** Whether Vector has arithmetic in bf16, or has to convert it to fp32 first. */
    public boolean computesInBf16() {
        return computesInBf16;
    }

    /** How the vendor's library cuts attention. */
    public AttentionRules attentionRules() {
        return attentionRules;
    }

    IniRules iniRules() {
        return iniRules;
    }

    /** The keys of a chip file that its presets share. */
    Fields figures() {
        return figures;
    }

    @Override
    public String toString() {
        return name;
    }

    private static int count(Value value) {
        return value.asInt(1, MAX_VALUE);
    }
}
