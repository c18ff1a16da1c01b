package aicsim.kernel.matmul.stream;

import aicsim.core.pipe.Code;
import aicsim.core.pipe.Instruction;
import aicsim.hardware.Ints;
import aicsim.hardware.aicore.CubeCore;
import aicsim.hardware.memory.TensorUse;
import aicsim.hardware.memory.TensorView;
import aicsim.kernel.emit.Box;
import aicsim.kernel.matmul.spec.Side;
import aicsim.kernel.matmul.work.Job;

/**
 * An input in global memory: A, B, or the MX scales of either.
 *
 * @param kUnit how much of K one stored element stands for
 * @param planes how many matrices there are; all batches read a single one
 * @param stackedRows if the matrices are declared as one, so that a transfer can span several, the rows of each; else 0
 */
record InputTensor(String loadName, Side side, TensorUse use, boolean kInner, int kUnit, int planes, int stackedRows) {
    boolean isScale() {
        return kUnit > 1;
    }

    /** The same elements in other memory. */
    InputTensor in(TensorUse other) {
        return new InputTensor(loadName, side, other, kInner, kUnit, planes, stackedRows);
    }

    /** A stretch of K, of {@code extent} rows of A or columns of B, in one batch. */
    Box box(int batch, int first, int extent, int kFrom, int kTo) {
        int from = kFrom / kUnit;
        int depth = Ints.ceilDiv(kTo, kUnit) - from;
        long plane = planes == 1 ? 0 : batch;
        long row = plane * stackedRows + (kInner ? first : from);
        return new Box(
                stackedRows > 0 ? 0 : plane,
                row,
                kInner ? from : first,
                kInner ? extent : depth,
                kInner ? depth : extent);
    }

    Box box(Job job, int kFrom, int kTo) {
        return box(job.tile().batch(), job.first(side), job.extent(side), kFrom, kTo);
    }

    /** How many transfers load this box of so many consecutive batches: one if their rows adjoin. */
    int transfers(Box box, int batches) {
        return planes == 1 || box.rows() == stackedRows ? 1 : batches;
    }

    /** Emits those transfers. The first opens a tile's span, if asked to. */
    void load(Code out, CubeCore cube, TensorView view, Box box, int batches, boolean opens) {
        int transfers = transfers(box, batches);
        long rows = planes > 1 && transfers == 1 ? (long) batches * box.rows() : box.rows();
        for (int i = 0; i < transfers; i++) {
            long row = box.row() + (long) i * stackedRows;
            Instruction load = cube.load(loadName, view.region(box.plane(), row, rows, box.column(), box.columns()));
            out.add(opens && i == 0 ? load.opening() : load);
        }
    }
}
