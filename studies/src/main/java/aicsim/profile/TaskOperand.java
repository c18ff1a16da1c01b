package aicsim.profile;

import aicsim.hardware.chip.DataType;
import aicsim.input.Names;
import aicsim.kernel.Extents;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * An input or output of a task.
 *
 * @param dims as stored; none for a scalar, or for an optional input that was not given
 * @param isNz in the format FRACTAL_NZ
 */
record TaskOperand(List<Long> dims, String typeName, boolean isNz) {
    private static final Pattern WRAPPING = Pattern.compile("[\"'\\[\\]()\\h]");
    private static final Pattern DIM = Pattern.compile("-?\\d{1,14}");
    private static final long BLOCK_ROWS = 16;
    private static final Set<Long> BLOCK_COLUMNS = Set.of(8L, 16L, 32L, 64L);

    private record StandIn(DataType type, int words) {}

    private static final Map<String, StandIn> STAND_INS = Map.of(
            "bool", new StandIn(DataType.INT8, 1),
            "uint8", new StandIn(DataType.INT8, 1),
            "float8_e8m0", new StandIn(DataType.INT8, 1),
            "int16", new StandIn(DataType.FP16, 1),
            "uint16", new StandIn(DataType.FP16, 1),
            "uint32", new StandIn(DataType.INT32, 1),
            "int64", new StandIn(DataType.INT32, 2),
            "uint64", new StandIn(DataType.INT32, 2),
            "double", new StandIn(DataType.FP32, 2),
            "complex64", new StandIn(DataType.FP32, 2));

    /** The length of a matrix's side. NZ pads it to whole blocks, so it is known only to lie in a range. */
    record Extent(long least, long most) {
        static Extent padded(long blocks, long block) {
            return new Extent((blocks - 1) * block + 1, blocks * block);
        }

        Extent intersect(Extent other) {
            return new Extent(Math.max(least, other.least), Math.min(most, other.most));
        }

        boolean isPossible() {
            return least <= most;
        }
    }

    /** The operand as a stack of matrices, as it is stored. */
    record Matrices(long count, Extent rows, Extent columns) {
        Matrices transposedIf(boolean transposed) {
            return transposed ? new Matrices(count, columns, rows) : this;
        }
    }

    static List<TaskOperand> inputs(Cells cells) {
        return read(cells, Column.INPUT_SHAPES, Column.INPUT_TYPES, Column.INPUT_FORMATS);
    }

    static List<TaskOperand> outputs(Cells cells) {
        return read(cells, Column.OUTPUT_SHAPES, Column.OUTPUT_TYPES, Column.OUTPUT_FORMATS);
    }

    static boolean hasOutputs(Cells cells) {
        return !cells.text(Column.OUTPUT_TYPES).isEmpty() && !cells.isMarkedAbsent(Column.OUTPUT_SHAPES);
    }

    /** The operand at a position, if one was given there. */
    static Optional<TaskOperand> at(List<TaskOperand> operands, int position) {
        return operands.stream().skip(position).findFirst().filter(TaskOperand::isGiven);
    }

    private static List<TaskOperand> read(Cells cells, Column shapesColumn, Column typesColumn, Column formatsColumn) {
        List<String> shapes = items(cells, shapesColumn);
        List<String> types = items(cells, typesColumn);
        List<String> formats = items(cells, formatsColumn);
        if (cells.text(typesColumn).isEmpty() || cells.isMarkedAbsent(shapesColumn)) {
            throw Omitted.unsupported("the export has no shapes or types for it", "");
        }
        if (shapes.size() != types.size()) {
            throw Omitted.fault(
                    "its shapes and types do not pair up",
                    Names.quote(cells.text(shapesColumn)) + " and " + Names.quote(cells.text(typesColumn)));
        }
        List<TaskOperand> operands = new ArrayList<>();
        for (int i = 0; i < shapes.size(); i++) {
            boolean isNz = i < formats.size() && Names.lower(formats.get(i)).contains("nz");
            operands.add(new TaskOperand(dims(shapes.get(i), cells.name(shapesColumn)), types.get(i), isNz));
        }
        return operands;
    }

    private static List<String> items(Cells cells, Column column) {
        return List.of(WRAPPING.matcher(cells.text(column)).replaceAll("").split(";", -1));
    }

    private static List<Long> dims(String shape, String column) {
        List<Long> dims = new ArrayList<>();
        double elements = 1;
        for (String dim : shape.isEmpty() ? new String[0] : shape.split(",", -1)) {
            if (!DIM.matcher(dim).matches()) {
                throw Omitted.fault("a cell cannot be read", column + ": " + Names.quote(shape) + " is not a shape");
            }
            dims.add(Long.valueOf(dim));
            elements *= Math.abs(Long.parseLong(dim));
        }
        if (elements > (double) Extents.MAX_ELEMENTS) {
            throw Omitted.fault("a tensor is past the limit of " + Extents.MAX_ELEMENTS + " elements", shape);
        }
        return dims;
    }

    DataType type() {
        return DataType.named(typeName).orElseThrow(() -> Omitted.unsupported("its type is not modelled", typeName));
    }

    boolean isOfType(String name) {
        return Names.lower(typeName).replaceFirst("^dt_", "").equals(Names.lower(name));
    }

    /** Its type or, if no kernel has that, one that {@link #words} of make up an element. */
    DataType wordType() {
        return DataType.named(typeName).or(() -> standIn().map(StandIn::type)).orElseGet(this::type);
    }

    int words() {
        return standIn().map(StandIn::words).orElse(1);
    }

    private Optional<StandIn> standIn() {
        return Optional.ofNullable(STAND_INS.get(Names.lower(typeName).replaceFirst("^dt_", "")));
    }

    double bytes() {
        return (double) wordType().bytes(elements()) * words();
    }

    boolean isGiven() {
        return !dims.isEmpty();
    }

    long elements() {
        if (dims.stream().anyMatch(dim -> dim < 1)) {
            throw Omitted.unsupported("a tensor is empty, or of unknown size", toString());
        }
        return dims.stream().reduce(1L, (product, dim) -> product * dim);
    }

    /** Counted from the innermost, which is 0. A dimension that the operand lacks is 1. */
    long dimFromEnd(int position) {
        return position < dims.size() ? dims.get(dims.size() - 1 - position) : 1;
    }

    /** NZ is [..., column blocks, row blocks, 16, block width], unless the export gives the shape before blocking. */
    Matrices matrices() {
        long elements = elements();
        if (isNz && dims.size() >= 4 && dimFromEnd(1) == BLOCK_ROWS && BLOCK_COLUMNS.contains(dimFromEnd(0))) {
            Extent rows = Extent.padded(dimFromEnd(2), dimFromEnd(1));
            Extent columns = Extent.padded(dimFromEnd(3), dimFromEnd(0));
            return new Matrices(elements / rows.most / columns.most, rows, columns);
        }
        return new Matrices(
                elements / dimFromEnd(1) / dimFromEnd(0),
                new Extent(dimFromEnd(1), dimFromEnd(1)),
                new Extent(dimFromEnd(0), dimFromEnd(0)));
    }

    /** PyTorch has no 4-bit type, so it packs eight such values into an int32 along the innermost dimension. */
    TaskOperand unpacked() {
        if (type() != DataType.INT32 || !isGiven()) {
            return this;
        }
        List<Long> wider = new ArrayList<>(dims);
        wider.set(dims.size() - 1, dimFromEnd(0) * (DataType.INT32.bits() / DataType.INT4.bits()));
        return new TaskOperand(wider, DataType.INT4.toString(), isNz);
    }

    /** With its two outer dimensions swapped; it has three. */
    TaskOperand permuted() {
        return new TaskOperand(List.of(dims.get(1), dims.get(0), dims.get(2)), typeName, isNz);
    }

    @Override
    public String toString() {
        return dims.toString().replace(" ", "");
    }
}
