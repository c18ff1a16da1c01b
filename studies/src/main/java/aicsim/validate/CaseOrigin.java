package aicsim.validate;

import aicsim.input.Place;
import aicsim.table.Header;
import aicsim.table.Row;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Where a case came from.
 *
 * @param number its position among all cases of the run, from 1
 * @param id empty if it has none, like the next two
 * @param source who measured it, or made it up
 */
public record CaseOrigin(int number, Place place, String id, String source, String note) {
    public CaseOrigin(int number, Place place, String id) {
        this(number, place, id, "", "");
    }

    /** Nothing rests on notes, so a table may have several columns of them. */
    static CaseOrigin of(int number, Row row) {
        List<String> names = row.header().names();
        String note = IntStream.range(0, Math.min(names.size(), row.cells().size()))
                .filter(column -> Header.fold(names.get(column)).equals("note"))
                .mapToObj(column -> row.cells().get(column).strip())
                .filter(cell -> !cell.isEmpty())
                .collect(Collectors.joining("; "));
        return new CaseOrigin(
                number, row.place(), row.text("id").strip(), row.text("source").strip(), note);
    }

    /** What a person calls it. */
    public String label() {
        return id.isEmpty() ? place.toString() : id;
    }
}
