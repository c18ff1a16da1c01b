package aicsim.cli.text;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Rows of cells, set in columns under a header. */
final class TextTable {
    private static final String GAP = "  ";

    private final String alignments;
    private final List<List<String>> rows = new ArrayList<>();

    /** {@code alignments} has an {@code l} or an {@code r} for each column. */
    TextTable(String alignments, String... header) {
        this.alignments = alignments;
        add(header);
    }

    void add(String... cells) {
        rows.add(Arrays.stream(cells).map(Text::printable).toList());
    }

    /** Every line is indented, and ends in a newline. */
    @Override
    public String toString() {
        int[] widths = new int[alignments.length()];
        for (List<String> row : rows) {
            Arrays.setAll(widths, column -> Math.max(widths[column], Text.width(row.get(column))));
        }
        StringBuilder text = new StringBuilder();
        for (List<String> row : rows) {
            StringBuilder line = new StringBuilder();
            for (int column = 0; column < widths.length; column++) {
                String cell = row.get(column);
                String padding = " ".repeat(widths[column] - Text.width(cell));
                line.append(GAP).append(alignments.charAt(column) == 'l' ? cell + padding : padding + cell);
            }
            text.append(line.toString().stripTrailing()).append('\n');
        }
        return text.toString();
    }
}
