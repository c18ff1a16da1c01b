package aicsim.kernel.attention;

import aicsim.core.pipe.Barrier;
import aicsim.core.pipe.Code;
import aicsim.core.pipe.Program;
import aicsim.hardware.Ints;
import aicsim.hardware.aicore.PipeKind;

/** After split keys: once every part has been stored, all vector cores take bands of rows in turn and add them up. */
final class Merge implements Program {
    private final VectorStages stages;
    private final AttentionTiling tiling;
    private final Barrier partsStored;
    private final int units;
    private final int bandRows;
    private final int bandsPerTile;
    private final int partsAtOnce;
    private long band;

    Merge(VectorStages stages, AttentionTiling tiling, Barrier partsStored, int unit, int units) {
        AttentionShape shape = tiling.shape();
        int rowsInUb = tiling.stripRows(shape.valueDim());
        this.stages = stages;
        this.tiling = tiling;
        this.partsStored = partsStored;
        this.units = units;
        this.bandRows = (int) Math.min(rowsInUb, Ints.ceilDiv(shape.planes() * shape.rows(), units));
        this.bandsPerTile = Ints.ceilDiv((int) Math.min(tiling.blockQ(), shape.rows()), bandRows);
        this.partsAtOnce = rowsInUb / bandRows;
        this.band = unit;
    }

    @Override
    public boolean emit(Code out) {
        if (band < units) {
            out.add(partsStored.arrive());
            out.add(partsStored.await(PipeKind.VECTOR_MTE2.ordinal()));
        }
        if (band >= tiling.tiles() * bandsPerTile) {
            return false;
        }
        QueryTile tile = QueryTile.of(tiling, band / bandsPerTile);
        int row = (int) (band % bandsPerTile) * bandRows;
        if (row < tile.rows()) {
            stages.merge(out, tile, row, Math.min(bandRows, tile.rows() - row), partsAtOnce);
        }
        band += units;
        return true;
    }
}
