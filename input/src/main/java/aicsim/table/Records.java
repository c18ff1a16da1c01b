package aicsim.table;

import aicsim.input.Place;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The lines of a file of one format, as cells. */
interface Records extends Closeable {
    int MAX_HEADER_LINE = 100;
    int MAX_COLUMNS = 16_384;
    int MAX_CELL_CHARS = 1 << 16;

    /**
     * One record.
     *
     * @param cells a list of its own, which the receiver may change
     * @param typed the positions of the cells that the file holds as numbers, and not as text
     */
    record Line(Place place, List<String> cells, Set<Integer> typed) {}

    /** Reads up to and including the first line that passes for the header. Called once, before {@link #next}. */
    Optional<Header> seek(Predicate<Header> isHeader) throws IOException;

    /** Whether {@link #seek} met nothing but white space. */
    boolean isBlank();

    /** Null at the end. */
    @Nullable
    Line next();
}
