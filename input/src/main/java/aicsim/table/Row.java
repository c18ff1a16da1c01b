package aicsim.table;

import aicsim.input.Names;
import aicsim.input.Place;
import aicsim.input.Value;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * One row of a table. Its values carry the column's name as the caller spelt it. A row with more cells than the header
 * gives no values, since any of them may be in the wrong column.
 */
public final class Row {
    private static final Pattern SUMMARY =
            Pattern.compile("(?i)((grand |sub-?)?totals?|sum|average|mean|合计|总计|小计|平均值?)[:：]?");

    private final Header header;
    private final Place place;
    private final List<String> cells;
    private final Set<Integer> typed;
    private final LocalNumbers numbers;

    Row(Header header, Place place, List<String> cells, Set<Integer> typed, LocalNumbers numbers) {
        this.header = header;
        this.place = place;
        this.cells = cells;
        this.typed = typed;
        this.numbers = numbers;
    }

    public Header header() {
        return header;
    }

    public Place place() {
        return place;
    }

    /** At least one for each column; more only if the last of those is not empty. */
    public List<String> cells() {
        return cells;
    }

    /** Refuses a spreadsheet's row of sums or means, whose numbers would pass for data. Its first cell gives it away. */
    public void refuseIfSummary() {
        String label =
                cells.stream().filter(cell -> !cell.isEmpty()).findFirst().orElse("");
        if (SUMMARY.matcher(label).matches()) {
            throw place.error(
                    Names.quote(label) + " looks like a summary of the other rows; remove the row, or rename it");
        }
    }

    /** The cell as written; empty if there is no such column. It never fails, so it serves to label a bad row. */
    public String text(String column) {
        int index = header.indexOf(column);
        return index < 0 ? "" : cells.get(index);
    }

    /** The cell, unless it is blank or there is no such column. */
    public Optional<Value> get(String column) {
        int columns = header.names().size();
        if (cells.size() > columns) {
            throw place.error(cells.size() + " cells where the header has " + columns
                    + "; write numbers without separators, and quote text that has one");
        }
        return Optional.of(Value.text(place, column, text(column))).filter(value -> !value.isBlank());
    }

    public Value require(String column) {
        return get(column).orElseThrow(() -> place.error(column + ": is required"));
    }

    /**
     * Like {@link #get}, for a measure: {@code 1.234,5} and {@code 1,65GHz} become plain. {@code 1,234} is read as the
     * rest of the table shows, or refused.
     */
    public Optional<Value> number(String column) {
        int index = header.indexOf(column);
        return get(column).map(value -> isTyped(index) ? value : numbers.measure(value, index));
    }

    /** Like {@link #number}, for a count, in which {@code 4,096} needs nothing else to show that it is 4096. With a unit, it is a measure. */
    public Optional<Value> wholeNumber(String column) {
        int index = header.indexOf(column);
        return get(column).map(value -> isTyped(index) ? value : numbers.count(value, index));
    }

    /** Whether the file holds this cell as a number, so that no locale has had a say in its text. */
    boolean isTyped(int column) {
        return typed.contains(column);
    }
}
