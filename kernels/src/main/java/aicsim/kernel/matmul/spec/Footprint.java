package aicsim.kernel.matmul.spec;

import aicsim.hardware.Ints;
import aicsim.hardware.aicore.CubeCore;
import aicsim.hardware.chip.Chip;
import aicsim.hardware.chip.DataType;
import aicsim.hardware.chip.Family;
import aicsim.hardware.chip.Figure;
import aicsim.kernel.Kernel;
import java.util.List;
import java.util.Optional;

/** What a tiling takes of each buffer of an AI Core. */
public record Footprint(MatmulShape shape, Tiling tiling, Chip chip) {
    /** The vector cores work piece by piece, through two slots for inputs and two for results. */
    private static final int PIECE_SLOTS = 4;

    /** Those slots keep at least one part in this many of UB. */
    private static final int PIECE_SHARE = 4;

    public List<BufferUse> buffers() {
        return List.of(l1(), l0(Side.A), l0(Side.B), l0c(), ub());
    }

    public boolean fits() {
        return l0(Side.A).fits() && l0(Side.B).fits() && l0c().fits() && l1().fits() && ub().fits();
    }

    public BufferUse l0(Side side) {
        return new BufferUse(
                side == Side.A ? "L0A" : "L0B",
                side == Side.A ? "the tile of A" : "the tile of B",
                operandBytes(side, tiling.l0Batch(), tiling.base(side), tiling.baseK()),
                tiling.l0Buffers(),
                chip.bytes(side == Side.A ? Figure.L0A_SIZE : Figure.L0B_SIZE));
    }

    public BufferUse l0c() {
        int batches = tiling.l0Batch();
        int rows = isMerged() ? stackedRows(batches, tiling.baseM()) : tiling.baseM();
        double bytes = (double) batches * (double) CubeCore.accumulatorBytes(rows, tiling.baseN());
        return new BufferUse("L0C", "the tile of C", bytes, tiling.l0cBuffers(), chip.bytes(Figure.L0C_SIZE));
    }

    public BufferUse l1() {
        long size = chip.bytes(Figure.L1_SIZE);
        if (tiling.holdsStrips()) {
            double bytes = Tiling.TILES_PER_BAND * slotBytes(Side.A) + tiling.l1Buffers() * slotBytes(Side.B);
            return new BufferUse("L1", "a band's strip of A, beside the slots of B,", bytes, 1, size);
        }
        Optional<Side> kept = kept();
        if (kept.isEmpty()) {
            return new BufferUse(
                    "L1", "the tile of A and B", slotBytes(Side.A) + slotBytes(Side.B), tiling.l1Buffers(), size);
        }
        Side side = kept.get();
        return new BufferUse(
                "L1",
                "all K of " + side + ", beside the slots of " + side.other() + ",",
                bytesKeeping(side, keepsWhole(side) ? shape.extent(side) : tiling.base(side)),
                1,
                size);
    }

    /** Whether a resident operand stays in L1 whole; if not, one tile's rows or columns of it do. */
    public boolean keepsWhole(Side side) {
        return tiling.strategy() == Strategy.ITER_BATCH
                || bytesKeeping(side, shape.extent(side)) <= chip.get(Figure.L1_SIZE);
    }

    /** Where half of each tile lands in a vector core: two slots if they fit, and nothing unless results go via UB. */
    public BufferUse ub() {
        long size = chip.bytes(Figure.UB_SIZE);
        long room = size - size / PIECE_SHARE;
        int rows = tiling.l0Batch() > 1 ? stackedRows(tiling.l0Batch(), tiling.baseM()) : tiling.baseM();
        double bytes = tiling.storeVia() == StorePath.UB
                ? (double) landedType().bytes((long) Ints.ceilDiv(rows, 2) * tiling.baseN())
                : 0;
        return new BufferUse("UB", "half the tile of C", bytes, 2 * bytes <= (double) room ? 2 : 1, room);
    }

    /** An epilogue gets the accumulators as they are; without one, Fixpipe casts them on the way. */
    public DataType landedType() {
        return shape.epilogue().isPresent() ? DataType.FP32 : shape.outType();
    }

    /** The most elements in a piece of vector work, whose inputs and result each take at most so many bits for one. */
    public int pieceElements(int bits) {
        long slot = (chip.bytes(Figure.UB_SIZE) - (long) ub().bytes()) / PIECE_SLOTS;
        return (int) (slot * Byte.SIZE / bits);
    }

    /** What {@code extent} × {@code depth} of an operand take in L1 or L0, for so many batches. */
    public double operandBytes(Side side, int batches, int extent, int depth) {
        return isMerged() && side == Side.A
                ? (double) CubeCore.operandBytes(stackedRows(batches, extent), depth, shape.type())
                : copies(side, batches) * (double) CubeCore.operandBytes(extent, depth, shape.type());
    }

    /** The same for its MX scales. */
    public double scaleBytes(Side side, int batches, int extent, int depth) {
        return shape.type().isMicroscaled()
                ? 2.0
                        * copies(side, batches)
                        * Ints.up(extent, Family.CUBE_BLOCK)
                        * Ints.ceilDiv(depth, MatmulShape.SCALE_PAIR_K)
                : 0;
    }

    /** The operand that has one place in L1, where the other has slots in rotation. */
    private Optional<Side> kept() {
        return tiling.strategy() == Strategy.ITER_BATCH ? shape.broadcast() : tiling.fullLoad();
    }

    private double bytesKeeping(Side side, int extent) {
        return residentBytes(side, extent) + tiling.l1Buffers() * slotBytes(side.other());
    }

    private double slotBytes(Side side) {
        if (tiling.isResident(side)) {
            return residentBytes(side, shape.extent(side));
        }
        return operandBytes(side, tiling.l1Batch(), tiling.base(side), tiling.l1K(side))
                + scaleBytes(side, tiling.l1Batch(), tiling.base(side), tiling.scaleL1K());
    }

    private double residentBytes(Side side, int extent) {
        return operandBytes(side, tiling.l1Batch(), extent, shape.k())
                + scaleBytes(side, tiling.l1Batch(), extent, shape.k());
    }

    private int copies(Side side, int batches) {
        return shape.isBroadcast(side) ? 1 : batches;
    }

    /** Stacked batches have no padding between their rows. */
    private int stackedRows(int batches, int rows) {
        return (int) Math.min(Kernel.MAX_SIZE, (long) batches * Math.min(rows, shape.m()));
    }

    private boolean isMerged() {
        return tiling.strategy() == Strategy.MERGE_BATCH;
    }
}
