package aicsim.kernel.matmul.stream;

import aicsim.hardware.Ints;
import aicsim.hardware.chip.DataType;
import aicsim.hardware.memory.Layout;
import aicsim.hardware.memory.TensorUse;
import aicsim.hardware.memory.TensorUse.Caching;
import aicsim.kernel.Operands;
import aicsim.kernel.emit.Box;
import aicsim.kernel.emit.Pieces;
import aicsim.kernel.matmul.spec.Footprint;
import aicsim.kernel.matmul.spec.MatmulShape;
import aicsim.kernel.matmul.spec.Side;
import aicsim.kernel.matmul.spec.Tiling;
import aicsim.kernel.matmul.work.Schedule;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Declares the tensors of one matmul, each with the step at which the kernel's transfers cut it. */
final class MatmulTensors {
    private static final int STEPS_PER_STRADDLED_CHUNK = 4;
    private static final int CHUNKS_OF_LONG_PART = 16;

    /** L2 tracks a rewritten operand in cells that divide the usual loads, so that its rewriting owes nothing to the tiling. */
    private static final int NZ_CELL_ROWS = 64;

    private static final int NZ_CELL_BITS = 512 * Byte.SIZE;

    private final MatmulShape shape;
    private final Tiling tiling;
    private final Footprint footprint;
    private final int cores;
    private final Operands operands;
    private final List<TensorUse> declared = new ArrayList<>();

    MatmulTensors(Footprint footprint, int cores, Operands operands) {
        this.cores = cores;
        this.shape = footprint.shape();
        this.tiling = footprint.tiling();
        this.footprint = footprint;
        this.operands = operands;
    }

    List<TensorUse> all() {
        return List.copyOf(declared);
    }

    InputTensor input(Side side) {
        LoadShape load =
                loadShape(side, tiling.l1K(side), 1, shape.storedType(side).bits());
        if (tiling.nd2nz().contains(side.role())) {
            Pieces pieces = NdToNz.pieces(load.layout(), footprint, cores);
            load = new LoadShape(load.layout(), pieces.rows(), pieces.columns(), load.stackedRows());
        }
        long rows = side == Side.B && shape.convertsWeights() ? convertedRows(load) : load.rows();
        TensorUse use = declare(operands.input(side.role(), load.layout(), rows, load.columns()));
        return new InputTensor(
                "load " + side, side, use, shape.isKInner(side), 1, shape.planes(side), load.stackedRows());
    }

    /** The scales of an operand have no keys of their own: they are named and cached as it is. */
    InputTensor scalesOf(InputTensor data, int l1K) {
        Side side = data.side();
        LoadShape load = loadShape(side, l1K, MatmulShape.SCALE_PAIR_K, 2 * Byte.SIZE);
        TensorUse use = declare(new TensorUse(
                side.role() + "_scales",
                data.use().name().map(name -> name + " (scales)"),
                load.layout(),
                load.rows(),
                load.columns(),
                data.use().caching()));
        return new InputTensor(
                "load scales of " + side,
                side,
                use,
                data.kInner(),
                MatmulShape.SCALE_PAIR_K,
                data.planes(),
                load.stackedRows());
    }

    TensorUse output() {
        return declare(operands.output("c", outputLayout(), tileRows(), outputTileColumns()));
    }

    /** The second input of an epilogue such as {@code add}. */
    TensorUse epilogueInput() {
        return declare(operands.input("d", outputLayout(), tileRows(), outputTileColumns()));
    }

    /** Memory for the accumulators of all of C. */
    TensorUse sumsOfOutput() {
        Layout layout = Layout.matrix(shape.m(), shape.n(), DataType.FP32);
        return declare(new TensorUse("c_sums", Optional.empty(), layout, tiling.baseM(), tiling.baseN(), Caching.COLD));
    }

    /** Memory for so many tiles of accumulators. */
    TensorUse tileWorkspace(String role, long tiles) {
        int rows = Math.min(tiling.baseM(), shape.m()) * tiling.l0Batch();
        return workspace(role, tiles, rows, Math.min(tiling.baseN(), shape.n()), DataType.FP32);
    }

    /** Memory for so many blocks, each of which is moved as one piece. */
    TensorUse workspace(String role, long blocks, int rows, int columns, DataType type) {
        Layout layout = new Layout(blocks, rows, columns, type.bits(), true);
        return declare(new TensorUse(role, Optional.empty(), layout, rows, columns, Caching.COLD));
    }

    /** Memory for the operand in NZ format. */
    TensorUse blockedCopyOf(TensorUse use) {
        Layout nd = use.layout();
        Layout nz = new Layout(nd.planes(), nd.rows(), nd.columns(), nd.elementBits(), true);
        return declare(new TensorUse(
                use.role() + "_nz", Optional.empty(), nz, NZ_CELL_ROWS, NZ_CELL_BITS / nd.elementBits(), Caching.COLD));
    }

    /** An input's layout, and the rows and columns of one load. */
    private record LoadShape(Layout layout, long rows, long columns, int stackedRows) {}

    private LoadShape loadShape(Side side, int l1K, int kUnit, int bits) {
        boolean resident = tiling.isResident(side);
        boolean kInner = shape.isKInner(side);
        int k = Ints.ceilDiv(shape.k(), kUnit);
        int depth = resident ? k : Ints.ceilDiv(stepAlongK(l1K), kUnit);
        int extent = resident && footprint.keepsWhole(side) ? shape.extent(side) : stepAcrossK(side);
        int rows = kInner ? shape.extent(side) : k;
        int columns = kInner ? k : shape.extent(side);
        long loadRows = kInner ? extent : depth;
        int loadColumns = kInner ? depth : extent;
        int planes = shape.planes(side);
        if (!tiling.strategy().stacksBatches()) {
            return new LoadShape(
                    new Layout(planes, rows, columns, bits, shape.isBlocked(side)), loadRows, loadColumns, 0);
        }
        Layout stack = new Layout(1, (long) planes * rows, columns, bits, shape.isBlocked(side));
        return new LoadShape(stack, loadRows >= rows ? (long) tiling.l1Batch() * rows : loadRows, loadColumns, rows);
    }

    /** Short parts of K that begin inside a chunk get finer steps, so that a core fetches little of the next part. */
    private int stepAlongK(int l1K) {
        int part = Schedule.partLength(shape, tiling.splitK());
        boolean straddles = tiling.splitK() > 1 && part % l1K != 0 && part / l1K < CHUNKS_OF_LONG_PART;
        return straddles ? Ints.ceilDiv(l1K, STEPS_PER_STRADDLED_CHUNK) : l1K;
    }

    /** No tile is taller than the busiest expert. */
    private int stepAcrossK(Side side) {
        return side == Side.A ? Math.min(tiling.baseM(), shape.mostRows()) : tiling.baseN();
    }

    /** Each vector core loads its half of a chunk in pieces. */
    private int convertedRows(LoadShape chunk) {
        int rows = (int) Math.min(chunk.rows(), chunk.layout().rows());
        int columns = (int) Math.min(chunk.columns(), chunk.layout().columns());
        return Pieces.ofAtMost(new Box(0, 0, 0, rows, columns).half(0), WeightConversion.pieceElements(footprint))
                .rows();
    }

    private Layout outputLayout() {
        return tiling.strategy().stacksBatches()
                ? Layout.matrix((long) shape.batch() * shape.m(), shape.outColumns(), shape.outType())
                : new Layout(
                        shape.batch(),
                        shape.m(),
                        shape.outColumns(),
                        shape.outType().bits(),
                        false);
    }

    private long tileRows() {
        return tiling.strategy().stacksBatches()
                ? (long) Math.min(tiling.baseM(), shape.m()) * tiling.l0Batch()
                : tiling.baseM();
    }

    private int outputTileColumns() {
        return shape.pairsColumns() ? Ints.ceilDiv(tiling.baseN(), 2) : tiling.baseN();
    }

    private TensorUse declare(TensorUse use) {
        declared.add(use);
        return use;
    }
}
