package aicsim.table;

import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Pattern;

/** Writes CSV with commas and LF. Text that a spreadsheet would run is written as text, and reads back unchanged. */
public final class TableWriter {
    private static final Pattern NEEDS_QUOTES = Pattern.compile("[,;\"\t\r\n]|^\\s|\\s$");

    private final Writer out;

    public TableWriter(Writer out) {
        this.out = out;
    }

    public void row(List<String> cells) throws IOException {
        out.write(line(cells));
    }

    /** One row, with its line end. */
    public static String line(List<String> cells) {
        StringJoiner line = new StringJoiner(",", "", "\n");
        for (String cell : cells) {
            String text = Formulas.defuse(cell);
            line.add(NEEDS_QUOTES.matcher(text).find() ? '"' + text.replace("\"", "\"\"") + '"' : text);
        }
        return line.toString();
    }
}
