package aicsim.table;

import com.univocity.parsers.csv.CsvWriter;
import com.univocity.parsers.csv.CsvWriterSettings;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Writes CSV with commas and LF. Text that a spreadsheet would run is written as text, and reads back unchanged. */
public final class TableWriter {
    /** Univocity would leave such a cell unquoted, and readers would then drop its white space. */
    private static final Pattern PADDED = Pattern.compile("^\\s|\\s$");

    private TableWriter() {}

    /** One row, with its line end. */
    public static String line(List<String> cells) {
        List<String> texts = cells.stream().map(Formulas::defuse).toList();
        CsvWriterSettings settings = new CsvWriterSettings();
        settings.trimValues(false);
        settings.setQuotationTriggers(';', '"', '\t', '\r');
        settings.getFormat().setLineSeparator("\n");
        settings.getFormat().setComment('\0');
        settings.quoteIndexes(IntStream.range(0, texts.size())
                .filter(i -> PADDED.matcher(texts.get(i)).find())
                .boxed()
                .toArray(Integer[]::new));
        return new CsvWriter(settings).writeRowToString(texts) + "\n";
    }
}
