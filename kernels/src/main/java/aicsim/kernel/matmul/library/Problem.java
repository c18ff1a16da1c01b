package aicsim.kernel.matmul.library;

import aicsim.hardware.Ints;
import aicsim.hardware.aicore.CubeCore;
import aicsim.hardware.chip.Chip;
import aicsim.hardware.chip.Family;
import aicsim.hardware.chip.Figure;
import aicsim.kernel.Kernel;
import aicsim.kernel.Target;
import aicsim.kernel.matmul.spec.Draft;
import aicsim.kernel.matmul.spec.Footprint;
import aicsim.kernel.matmul.spec.MatmulShape;
import aicsim.kernel.matmul.spec.Side;
import aicsim.kernel.matmul.spec.StorePath;
import java.util.Optional;

/** What a library knows when it chooses: the shape, the cores that it may use, and the chip's data sheet. */
public record Problem(MatmulShape shape, Target target) {
    private static final int FEW_ROUNDS = 4;

    public Chip chip() {
        return target.chip();
    }

    public int cores() {
        return target.cores();
    }

    public Footprint footprint(Draft draft) {
        return new Footprint(shape, draft.build(), chip());
    }

    public Library library() {
        return Library.of(chip().family());
    }

    public long size(Figure buffer) {
        return chip().bytes(buffer);
    }

    /** Of the type that Cube multiplies. */
    public double elementBytes() {
        return shape.type().bits() / (double) Byte.SIZE;
    }

    /** How many elements of that type so many bytes hold. */
    public int elementsIn(double bytes) {
        return (int) Math.min(Kernel.MAX_SIZE, bytes / elementBytes());
    }

    /** Steps along K are multiples of this. */
    public int kUnit() {
        return Math.max(Family.CUBE_BLOCK, shape.leastStep());
    }

    /** Whether K is the contiguous axis of either input. */
    public boolean isKInner() {
        return shape.isKInner(Side.A) || shape.isKInner(Side.B);
    }

    /** The operand's extent in whole blocks. */
    public int padded(Side side) {
        return Ints.up(shape.extent(side), Family.CUBE_BLOCK);
    }

    /** What one whole matrix of the operand takes in L1. */
    public double l1Bytes(Side side) {
        return (double) CubeCore.operandBytes(shape.extent(side), shape.k(), shape.type());
    }

    /** The tiles of all batches. */
    public double tiles(int baseM, int baseN) {
        return (double) shape.batch() * Ints.ceilDiv(shape.m(), baseM) * Ints.ceilDiv(shape.n(), baseN);
    }

    /** How many such tiles the busiest core gets. */
    public double rounds(int baseM, int baseN) {
        return Math.ceil(tiles(baseM, baseN) / cores());
    }

    /** Says so if the last of a few rounds has tiles for half of the cores at most, which makes a step in the time. */
    public Optional<String> idleLastRound(Draft tile) {
        double rounds = rounds(tile.baseM, tile.baseN);
        long last = (long) (tiles(tile.baseM, tile.baseN) - (rounds - 1) * cores());
        return rounds > 1 && rounds <= FEW_ROUNDS && 2 * last <= cores()
                ? Optional.of(
                        "the last of " + (int) rounds + " rounds has tiles for " + last + " of " + cores() + " cores")
                : Optional.empty();
    }

    public double inputBytes() {
        return shape.bytesRead(Side.A) + shape.bytesRead(Side.B);
    }

    /** The library's defaults for exactly this tile, with nothing switched on. */
    public Draft defaults(int baseM, int baseN) {
        Draft draft = new Draft(baseM, baseN);
        library().setDefaultDepths(draft, shape.type());
        if (shape.epilogue().isPresent() && chip().family().linksCubeAndVector()) {
            draft.storeVia = StorePath.UB;
        }
        return draft;
    }

    /** The same for a tile that is first clipped to the shape. */
    public Draft draft(int baseM, int baseN) {
        return defaults(Math.min(baseM, padded(Side.A)), Math.min(baseN, padded(Side.B)));
    }
}
