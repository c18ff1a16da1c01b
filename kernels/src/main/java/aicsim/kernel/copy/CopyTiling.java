package aicsim.kernel.copy;

import static aicsim.kernel.copy.CopyOp.FIRST_BYTES;
import static aicsim.kernel.copy.CopyOp.TILE_COLUMNS;
import static aicsim.kernel.copy.CopyOp.TILE_ELEMENTS;
import static aicsim.kernel.copy.CopyOp.TILE_ROWS;

import aicsim.hardware.Ints;
import aicsim.hardware.aicore.Engines;
import aicsim.hardware.chip.Chip;
import aicsim.hardware.memory.Layout;
import aicsim.hardware.memory.Region;
import aicsim.hardware.memory.TensorView;
import aicsim.input.Fields;
import aicsim.input.Key;
import aicsim.input.KeyValues;
import aicsim.kernel.Extents;
import aicsim.kernel.Knob;
import java.util.List;
import java.util.Optional;

/**
 * The part of a tensor that a copy reads, and its tiles.
 *
 * @param layout one long row, unless tiles of rows and columns were asked for
 * @param rows with {@code columns}, the part that is read
 */
record CopyTiling(Layout layout, boolean flat, long rows, long columns, long tileRows, long tileColumns) {
    private static final long DMA_TILE_BYTES = 1 << 20;
    private static final int GRAIN = 512;

    static CopyTiling read(Fields keys, Layout tensor, Route route, Chip chip, int units, int slots) {
        boolean flat = !keys.has(TILE_ROWS) && !keys.has(TILE_COLUMNS);
        if (!flat && keys.has(TILE_ELEMENTS)) {
            throw keys.error(TILE_ELEMENTS, "give this, or tile_rows and tile_columns, but not both");
        }
        int bits = tensor.elementBits();
        long bytes = keys.get(FIRST_BYTES)
                .map(first -> Math.min(tensor.bytes(), first))
                .orElse(tensor.bytes());
        boolean onCores = route.engines() != Engines.NONE;
        long room = Math.max(1, (onCores ? chip.bytes(route.buffer()) / slots : DMA_TILE_BYTES) * Byte.SIZE / bits);
        CopyTiling tiling = flat ? ofRun(keys, tensor, bytes, room, units) : ofMatrix(keys, tensor, bytes, room);
        if (onCores) {
            long tileBytes = tiling.tileRows * Ints.ceilDiv(tiling.tileColumns * bits, Byte.SIZE);
            Key<Long> key = flat ? TILE_ELEMENTS : keys.has(TILE_ROWS) ? TILE_ROWS : TILE_COLUMNS;
            String what = slots == 1 ? "the tile" : "the tile in " + slots + " slots";
            Extents.requireRoom(keys, key, what, slots * tileBytes, chip, route.buffer());
        }
        return tiling;
    }

    private static CopyTiling ofRun(Fields keys, Layout tensor, long bytes, long room, int units) {
        int bits = tensor.elementBits();
        Layout run = new Layout(1, 1, tensor.bytes() * Byte.SIZE / bits, bits, false);
        long columns = Ints.ceilDiv(bytes * Byte.SIZE, bits);
        long tile = side(keys, TILE_ELEMENTS, run.columns())
                .orElseGet(() -> Extents.evenStep(columns > 0 ? columns : run.columns(), units, room, GRAIN));
        return new CopyTiling(run, true, 1, columns, 1, tile);
    }

    private static CopyTiling ofMatrix(Fields keys, Layout tensor, long bytes, long room) {
        Optional<Long> givenRows = side(keys, TILE_ROWS, tensor.rows());
        long columns = side(keys, TILE_COLUMNS, tensor.columns())
                .orElseGet(() -> Math.max(1, Math.min(tensor.columns(), room / givenRows.orElseThrow())));
        long rows = givenRows.orElse(Math.max(1, Math.min(tensor.rows(), room / columns)));
        return new CopyTiling(tensor, false, Ints.ceilDiv(bytes, tensor.pitch()), tensor.columns(), rows, columns);
    }

    private static Optional<Long> side(Fields keys, Key<Long> key, long extent) {
        return keys.get(key).map(given -> Math.min(extent, given));
    }

    long bytes() {
        return rows * Ints.ceilDiv(columns * layout.elementBits(), Byte.SIZE);
    }

    long tilesDown() {
        return Ints.ceilDiv(rows, tileRows);
    }

    long tilesAcross() {
        return Ints.ceilDiv(columns, tileColumns);
    }

    Region region(TensorView view, long down, long across) {
        long row = down * tileRows;
        long column = across * tileColumns;
        return view.region(0, row, Math.min(tileRows, rows - row), column, Math.min(tileColumns, columns - column));
    }

    List<Knob> knobs() {
        return flat
                ? List.of(Knob.scaled(TILE_ELEMENTS, tileColumns, GRAIN, columns))
                : List.of(
                        Knob.scaled(TILE_ROWS, tileRows, 1, rows), Knob.scaled(TILE_COLUMNS, tileColumns, 1, columns));
    }

    KeyValues keys() {
        return flat
                ? KeyValues.of(TILE_ELEMENTS, tileColumns)
                : KeyValues.of(TILE_ROWS, tileRows).with(TILE_COLUMNS, tileColumns);
    }
}
