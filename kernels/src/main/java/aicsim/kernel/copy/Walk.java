package aicsim.kernel.copy;

import static aicsim.kernel.copy.CopyOp.ACCESS;
import static aicsim.kernel.copy.CopyOp.PASSES;
import static aicsim.kernel.copy.CopyOp.SLICES;

import aicsim.core.pipe.Code;
import aicsim.core.pipe.Program;
import aicsim.hardware.Ints;
import aicsim.hardware.aicore.Engine;
import aicsim.hardware.aicore.Rounds;
import aicsim.input.Fields;
import aicsim.kernel.emit.Programs;

/**
 * The order in which units read the tiles: the columns are cut into slices, and each slice is read {@code passes} times,
 * row by row, before the next.
 */
record Walk(CopyTiling tiling, Access access, int passes, long slices) {
    /** Which of a slice's tiles a unit reads. */
    enum Access {
        /** The units take the tiles in turn. */
        SPLIT,
        /** Each reads them all, from the first. */
        SAME,
        /** Each reads them all, from a starting point of its own. */
        STAGGERED
    }

    static Walk read(Fields keys, CopyTiling tiling, int units) {
        long slices = keys.read(SLICES);
        if (slices > Math.max(1, tiling.tilesAcross())) {
            throw keys.error(SLICES, "there are only " + tiling.tilesAcross() + " tiles across to slice");
        }
        int passes = keys.read(PASSES).intValue();
        if (slices > 1 && passes == 1 && units == 1 && tiling.tilesDown() == 1) {
            keys.setAside(SLICES, "on one unit's single pass over one row of tiles");
        }
        return new Walk(tiling, keys.read(ACCESS), passes, slices);
    }

    /** How many of so many units have something to read; at least one. */
    int busyUnits(int units) {
        long smallestSlice = tiling.tilesDown() * (tiling.tilesAcross() / slices);
        return (int) Math.max(1, access == Access.SPLIT ? Math.min(units, smallestSlice) : units);
    }

    double tilesRead(int units) {
        return (double) (tiling.tilesDown() * tiling.tilesAcross()) * passes * (access == Access.SPLIT ? 1 : units);
    }

    /** What a unit does with one tile. */
    interface Visit {
        void emit(Code out, long down, long across);
    }

    /** The program of one of the {@link #busyUnits}. */
    Program program(Engine engine, int unit, int units, Visit visit) {
        if (tilesRead(units) == 0) {
            // One empty transfer, so that even this takes an instant and has a latency to report.
            return Programs.once(out -> visit.emit(out, 0, 0));
        }
        long narrowest = tiling.tilesAcross() / slices;
        long widerSlices = tiling.tilesAcross() % slices;
        int start = access == Access.SPLIT ? unit : 0;
        int stride = access == Access.SPLIT ? units : 1;
        Rounds rounds = engine.rounds(() -> passes
                * ((double) widerSlices * (double) Ints.ceilDiv((narrowest + 1) * tiling.tilesDown() - start, stride)
                        + (double) (slices - widerSlices)
                                * (double) Ints.ceilDiv(narrowest * tiling.tilesDown() - start, stride)));
        return new Program() {
            private long slice;
            private int pass;
            private long next = start;

            @Override
            public boolean emit(Code out) {
                long width = slice < widerSlices ? narrowest + 1 : narrowest;
                long tiles = width * tiling.tilesDown();
                if (!rounds.skips(1)) {
                    long tile = access == Access.STAGGERED ? (next + tiles * unit / units) % tiles : next;
                    visit.emit(out, tile / width, slice * narrowest + Math.min(slice, widerSlices) + tile % width);
                }
                next += stride;
                if (next >= tiles) {
                    next = start;
                    pass = (pass + 1) % passes;
                    slice += pass == 0 ? 1 : 0;
                }
                return slice < slices;
            }
        };
    }
}
