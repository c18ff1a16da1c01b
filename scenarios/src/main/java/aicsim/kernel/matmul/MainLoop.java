package aicsim.kernel.matmul;

import static aicsim.hardware.aicore.PipeKind.CUBE;
import static aicsim.hardware.aicore.PipeKind.FIXPIPE;
import static aicsim.hardware.aicore.PipeKind.MTE1;
import static aicsim.hardware.aicore.PipeKind.MTE2;

import aicsim.core.pipe.Code;
import aicsim.core.pipe.Flag;
import aicsim.core.pipe.Instruction;
import aicsim.core.pipe.Program;
import aicsim.hardware.aicore.CubeCore;
import aicsim.hardware.aicore.Slots;
import aicsim.hardware.memory.Region;
import aicsim.hardware.memory.TensorView;
import aicsim.kernel.matmul.order.Tile;
import java.util.Iterator;

/**
 * One cube core's matmul stream, an L0 step at a time. MTE2 fills L1 slots, MTE1 copies steps of them into L0 slots,
 * Cube accumulates, and Fixpipe stores the finished tile. Slots rotate across tile boundaries.
 */
final class MainLoop implements Program {
    /** The three instructions of an L0 step. */
    private record Step(Instruction copyA, Instruction copyB, Instruction mmad) {}

    private final CubeCore cube;
    private final MatmulShape shape;
    private final Tiling tiling;
    private final Iterator<Tile> tiles;
    private final TensorView a;
    private final TensorView b;
    private final TensorView c;

    /** With equal K extents, A and B share one slot and one pair of flags. */
    private final boolean oneSlot;

    private final Slots l1a;
    private final Slots l1b;
    private final Slots l0;
    private final Slots l0c;
    private final Flag lastMmadStarts;

    private Tile tile;
    private Step wholeStep;
    private int k;
    private int loadedA;
    private int loadedB;

    MainLoop(
            CubeCore cube,
            MatmulShape shape,
            Tiling tiling,
            Iterator<Tile> tiles,
            TensorView a,
            TensorView b,
            TensorView c) {
        this.cube = cube;
        this.shape = shape;
        this.tiling = tiling;
        this.tiles = tiles;
        this.a = a;
        this.b = b;
        this.c = c;
        this.oneSlot = tiling.l1Ka() == tiling.l1Kb();
        this.l1a = new Slots(cube, oneSlot ? "L1" : "L1 A", tiling.l1Buffers(), MTE2, MTE1);
        this.l1b = oneSlot ? l1a : new Slots(cube, "L1 B", tiling.l1Buffers(), MTE2, MTE1);
        this.l0 = new Slots(cube, "L0", tiling.l0Buffers(), MTE1, CUBE);
        this.l0c = new Slots(cube, "L0C", tiling.l0cBuffers(), CUBE, FIXPIPE);
        this.lastMmadStarts = cube.flag("unit flag", CUBE, FIXPIPE);
        this.tile = tiles.next();
        this.wholeStep = step(tiling.baseK());
    }

    @Override
    public boolean emit(Code out) {
        int end = Math.min(shape.k(), k + tiling.baseK());
        Step step = end - k == tiling.baseK() ? wholeStep : step(end - k);
        fillL1(out);
        fillL0(out, step, end);
        multiply(out, step, k == 0, end == shape.k());
        k = end;
        if (k < shape.k()) {
            return true;
        }
        store(out);
        return nextTile();
    }

    private void fillL1(Code out) {
        boolean needsA = k == loadedA;
        if (needsA) {
            loadedA = Math.min(shape.k(), k + tiling.l1Ka());
            Instruction load = cube.load("load A", chunk(a, !shape.transA(), tile.row(), tile.rows(), loadedA));
            l1a.acquire(out);
            out.add(k == 0 ? load.opening() : load);
            if (!oneSlot) {
                l1a.publish(out);
            }
        }
        boolean needsB = k == loadedB;
        if (needsB) {
            loadedB = Math.min(shape.k(), k + tiling.l1Kb());
            if (!oneSlot) {
                l1b.acquire(out);
            }
            out.add(cube.load("load B", chunk(b, shape.transB(), tile.column(), tile.columns(), loadedB)));
            l1b.publish(out);
        }
        if (needsA && !oneSlot) {
            l1a.consume(out);
        }
        if (needsB) {
            l1b.consume(out);
        }
    }

    private Region chunk(TensorView operand, boolean kInner, int first, int count, int endK) {
        return kInner
                ? operand.region(tile.batch(), first, count, k, endK - k)
                : operand.region(tile.batch(), k, endK - k, first, count);
    }

    /** A chunk's last copy frees its L1 slot, without waiting for Cube. */
    private void fillL0(Code out, Step step, int end) {
        l0.acquire(out);
        out.add(step.copyA());
        if (end == loadedA && !oneSlot) {
            l1a.release(out);
        }
        out.add(step.copyB());
        if (end == loadedB) {
            l1b.release(out);
        }
        l0.publish(out);
    }

    /**
     * Under the unit flag two instructions trail each other through L0C in 512-byte pieces: the second may start with
     * the first, and cannot end before it. So its wait for the slot comes after it, not before.
     */
    private void multiply(Code out, Step step, boolean first, boolean last) {
        l0.consume(out);
        if (first && !tiling.unitFlag()) {
            l0c.acquire(out);
        }
        if (last && tiling.unitFlag()) {
            out.add(lastMmadStarts.set());
        }
        out.add(step.mmad());
        if (first && tiling.unitFlag()) {
            l0c.acquire(out);
        }
        l0.release(out);
    }

    private void store(Code out) {
        Region region = c.region(tile.batch(), tile.row(), tile.rows(), tile.column(), tile.columns());
        Instruction store = cube.store("store C", region).closing();
        l0c.publish(out);
        if (tiling.unitFlag()) {
            out.add(lastMmadStarts.await());
            out.add(store);
            l0c.consume(out);
        } else {
            l0c.consume(out);
            out.add(store);
        }
        l0c.release(out);
    }

    private boolean nextTile() {
        if (!tiles.hasNext()) {
            return false;
        }
        tile = tiles.next();
        wholeStep = step(tiling.baseK());
        k = 0;
        loadedA = 0;
        loadedB = 0;
        return true;
    }

    private Step step(int depth) {
        return new Step(
                cube.copyToL0a(CubeCore.operandBytes(tile.rows(), depth, shape.type())),
                cube.copyToL0b(CubeCore.operandBytes(tile.columns(), depth, shape.type())),
                cube.mmad(tile.rows(), tile.columns(), depth, shape.type()));
    }
}
