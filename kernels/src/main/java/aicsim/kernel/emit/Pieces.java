package aicsim.kernel.emit;

import aicsim.core.pipe.Code;
import aicsim.core.pipe.Program;
import aicsim.hardware.Ints;
import aicsim.hardware.chip.Family;
import java.util.function.BiConsumer;

/** A box cut into pieces of {@code rows} × {@code columns}, numbered row-major and clipped at its edges. */
public record Pieces(Box box, int rows, int columns) {
    /** Pieces of about one size and at most so many elements; of whole rows if one fits. */
    public static Pieces ofAtMost(Box box, int elements) {
        if (box.columns() > elements) {
            return new Pieces(box, 1, elements > 1 ? Ints.down(elements, 2) : 1);
        }
        int strips = Math.max(1, Ints.ceilDiv(box.rows(), elements / box.columns()));
        return new Pieces(box, Math.max(1, Ints.ceilDiv(box.rows(), strips)), box.columns());
    }

    /** At most so many pieces; rows are cut before columns. */
    public static Pieces among(Box box, int units) {
        int rows = Ints.ceilDiv(box.rows(), units);
        int columnCuts = units / Ints.ceilDiv(box.rows(), rows);
        return new Pieces(box, rows, Ints.up(Ints.ceilDiv(box.columns(), columnCuts), Family.CUBE_BLOCK));
    }

    /** How many pieces the two vector cores make of their halves of a box. */
    public static double ofHalves(Box box, int elements) {
        return (double) (ofAtMost(box.half(0), elements).count()
                + ofAtMost(box.half(1), elements).count());
    }

    public long count() {
        return (long) Ints.ceilDiv(box.rows(), rows) * across();
    }

    public Box get(long index) {
        int row = (int) (index / across()) * rows;
        int column = (int) (index % across()) * columns;
        return new Box(
                box.plane(),
                box.row() + row,
                box.column() + column,
                Math.min(rows, box.rows() - row),
                Math.min(columns, box.columns() - column));
    }

    /** The program that treats each piece in turn. */
    public Program each(BiConsumer<Code, Box> treat) {
        return Programs.counting(0, count(), 1, (out, index) -> treat.accept(out, get(index)));
    }

    private int across() {
        return Ints.ceilDiv(box.columns(), columns);
    }
}
