package aicsim.kernel.matmul;

import aicsim.hardware.Ints;
import aicsim.hardware.aicore.CubeCore;
import aicsim.hardware.aicore.Engines;
import aicsim.hardware.aicore.Launch;
import aicsim.hardware.memory.Layout;
import aicsim.hardware.memory.TensorUse;
import aicsim.kernel.Description;
import aicsim.kernel.Kernel;
import aicsim.kernel.Operands;
import aicsim.kernel.Target;
import aicsim.kernel.matmul.order.Tile;
import aicsim.kernel.matmul.order.TileGrid;
import java.util.Iterator;
import java.util.List;

/** A matmul with its tiling. */
public final class Matmul implements Kernel {
    private final MatmulShape shape;
    private final Tiling tiling;
    private final String reason;
    private final Target target;
    private final TileGrid grid;
    private final TensorUse a;
    private final TensorUse b;
    private final TensorUse c;

    Matmul(MatmulShape shape, Tiling tiling, String reason, Target target, Operands operands) {
        this.shape = shape;
        this.tiling = tiling;
        this.reason = reason;
        this.target = target;
        this.grid = new TileGrid(shape.batch(), shape.m(), shape.n(), tiling.baseM(), tiling.baseN());
        this.a = input(operands, "a", shape.m(), tiling.baseM(), tiling.l1Ka(), !shape.transA(), false);
        this.b = input(operands, "b", shape.n(), tiling.baseN(), tiling.l1Kb(), shape.transB(), shape.blockedB());
        Layout output =
                new Layout(shape.batch(), shape.m(), shape.n(), shape.outType().bits(), false);
        this.c = operands.output("c", output, tiling.baseM(), tiling.baseN());
    }

    private TensorUse input(
            Operands operands, String role, int side, int base, int l1K, boolean kInner, boolean blocked) {
        int bits = shape.type().bits();
        return kInner
                ? operands.input(role, new Layout(shape.batch(), side, shape.k(), bits, blocked), base, l1K)
                : operands.input(role, new Layout(shape.batch(), shape.k(), side, bits, blocked), l1K, base);
    }

    public MatmulShape shape() {
        return shape;
    }

    public Tiling tiling() {
        return tiling;
    }

    public Target target() {
        return target;
    }

    @Override
    public Description description() {
        return new Description(
                shape.toString(), shape.flops(), target.chip().cubeFlops(shape.type()), tiling.keys(), reason);
    }

    @Override
    public Engines engines() {
        return Engines.CUBE;
    }

    @Override
    public int cores() {
        return (int) Math.min(target.cores(), (double) tiling.order().sharesPerBatch(grid) * shape.batch());
    }

    @Override
    public List<TensorUse> operands() {
        return List.of(a, b, c);
    }

    @Override
    public double instructionEstimate() {
        int k = shape.k();
        double perTile = 3.0 * Ints.ceilDiv(k, tiling.baseK())
                + Ints.ceilDiv(k, tiling.l1Ka())
                + Ints.ceilDiv(k, tiling.l1Kb())
                + 1;
        return tiling.order().tileEstimate(grid) * perTile;
    }

    @Override
    public void program(Launch launch) {
        for (int core = 0, cores = cores(); core < cores; core++) {
            CubeCore cube = launch.cube(core);
            Iterator<Tile> tiles = tiling.order().tilesOf(grid, core, cores);
            cube.run(new MainLoop(cube, shape, tiling, tiles, launch.view(a), launch.view(b), launch.view(c)));
        }
    }
}
