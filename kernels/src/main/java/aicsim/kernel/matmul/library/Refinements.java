package aicsim.kernel.matmul.library;

import aicsim.hardware.Ints;
import aicsim.hardware.chip.DataType;
import aicsim.hardware.chip.Figure;
import aicsim.kernel.matmul.spec.Draft;
import aicsim.kernel.matmul.spec.MatmulShape;
import aicsim.kernel.matmul.spec.Side;
import aicsim.kernel.matmul.spec.Tiling;
import aicsim.kernel.matmul.work.Schedule;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** What a library switches on once it has a strategy and a tile. */
public final class Refinements {
    private static final int SHORT_K = 256;
    private static final int LEAST_ROWS = 256;
    private static final int SECTOR_BYTES = 128;
    private static final int LONGEST_ND_ROW = 65_535;

    private Refinements() {}

    /** On 950, whether stores matter most and Fixpipe's would be unaligned, so that MTE3 had better make them. */
    public static boolean storesViaUb(Problem problem, Draft draft) {
        MatmulShape shape = problem.shape();
        long rowBytes = shape.outType().bytes(shape.n());
        if (!problem.is950()
                || !shape.isSingle()
                || draft.strategy.splitsK()
                || shape.k() > SHORT_K
                || shape.m() < LEAST_ROWS
                || problem.tiles(draft.baseM, draft.baseN) <= problem.cores()
                || rowBytes <= 2 * SECTOR_BYTES
                || rowBytes % SECTOR_BYTES == 0) {
            return false;
        }
        double halfTile = (double) shape.outType().bytes((long) Ints.ceilDiv(draft.baseM, 2) * draft.baseN);
        return halfTile <= (double) problem.footprint(draft).ub().capacity();
    }

    /** On 910B, the ND operands whose rows MTE2 loads badly. */
    public static Set<String> nd2nz(Problem problem) {
        MatmulShape shape = problem.shape();
        Set<String> roles = new TreeSet<>();
        for (Side side : Side.BOTH) {
            long bytes = shape.type().bytes(shape.rowLength(side));
            boolean loadsWell = bytes % 256 == 0 || bytes == 384 || (bytes < 256 && bytes % 32 == 0);
            if (!shape.isBlocked(side) && (!loadsWell || shape.rowLength(side) > LONGEST_ND_ROW)) {
                roles.add(side.role());
            }
        }
        return problem.is950() || !shape.isSingle() || shape.convertsWeights() ? Set.of() : roles;
    }

    /** On 950, if the tensors do not fit L2 together, the inputs that are read once, in whole sectors. */
    public static Set<String> bypass(Problem problem, Draft draft) {
        MatmulShape shape = problem.shape();
        Set<String> roles = new TreeSet<>();
        if (!problem.is950()
                || problem.inputBytes() + shape.outBytes() < problem.chip().get(Figure.L2_SIZE)) {
            return roles;
        }
        Tiling tiling = draft.build();
        boolean cutsTail = !shape.isGrouped()
                && Schedule.of(shape, tiling, problem.cores()).cutsTail();
        for (Side side : Side.BOTH) {
            int across = side == Side.A ? shape.n() : shape.mostRows();
            boolean readOnce = tiling.base(side.other()) >= across
                    && !cutsTail
                    && !shape.isBroadcast(side)
                    && !tiling.fullLoad().equals(Optional.of(side));
            int run = shape.isKInner(side) ? tiling.l1K(side) : tiling.base(side);
            DataType type = shape.storedType(side);
            if (readOnce
                    && type.bytes(shape.rowLength(side)) % SECTOR_BYTES == 0
                    && type.bytes(run) % SECTOR_BYTES == 0) {
                roles.add(side.role());
            }
        }
        return roles;
    }
}
