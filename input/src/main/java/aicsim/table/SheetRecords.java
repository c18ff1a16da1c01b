package aicsim.table;

import aicsim.input.InputException;
import aicsim.input.Names;
import aicsim.input.Place;
import aicsim.input.Quantity;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Sheet;
import org.dhatim.fastexcel.reader.SheetVisibility;
import org.jspecify.annotations.Nullable;

/** The rows of the first visible sheet of an .xlsx workbook. No other class uses fastexcel, so CSV never loads it. */
final class SheetRecords implements Records {
    private static final long MAX_UNPACKED_BYTES = 2L << 30;

    /** Sheets are streamed, but these parts are held in memory. */
    private static final Pattern HELD_PART = Pattern.compile("(?i).*(sharedStrings|styles|workbook)\\.xml(\\.rels)?");

    private static final long MAX_HELD_BYTES = 32L << 20;

    /** The numbers of the built-in formats for dates and times, with the East Asian ones. */
    private static final Pattern DATE_FORMAT_ID = Pattern.compile("1[4-9]|2[0-27-9]|3[0-6]|4[5-7]|5[0-8]");

    /** A code for part of a date or a time, outside literal text and the brackets of a colour or a locale. */
    private static final Pattern DATE_FORMAT =
            Pattern.compile("(?i)(?:\"[^\"]*+\"|\\[[^]]*+]|[\\\\_*].|[^\"\\[ymdhs])*+[ymdhs]");

    private final Path file;
    private final ReadableWorkbook workbook;
    private Iterator<org.dhatim.fastexcel.reader.Row> rows = Collections.emptyIterator();
    private boolean blank = true;
    private long line;

    /** Reads {@code bytes}, which errors call {@code file}. */
    SheetRecords(Path file, Path bytes) throws IOException {
        this.file = file;
        try (ZipFile zip = new ZipFile(bytes.toFile())) {
            boolean hasFormats = zip.stream().anyMatch(part -> part.getName().endsWith("styles.xml"));
            this.workbook = new ReadableWorkbook(bytes.toFile(), new ReadingOptions(hasFormats, false));
        } catch (IOException | RuntimeException e) {
            throw damaged(Place.of(file.toString()));
        }
    }

    /** Unpacks every part to nowhere, since the size that an archive declares need not be true. */
    static void checkUnpackedSize(Path file, Path bytes) throws IOException {
        Place place = Place.of(file.toString());
        try (ZipFile zip = new ZipFile(bytes.toFile())) {
            long total = 0;
            for (ZipEntry part : Collections.list(zip.entries())) {
                total += part.getSize();
                if (total > MAX_UNPACKED_BYTES) {
                    throw tooLarge(place, "the workbook", MAX_UNPACKED_BYTES);
                }
                if (part.getSize() > MAX_HELD_BYTES
                        && HELD_PART.matcher(part.getName()).matches()) {
                    throw tooLarge(place, Names.quote(part.getName()), MAX_HELD_BYTES);
                }
                try (InputStream in = zip.getInputStream(part)) {
                    if (!TableFile.transfer(in, OutputStream.nullOutputStream(), part.getSize())) {
                        throw damaged(place);
                    }
                }
            }
        } catch (ZipException | EOFException e) {
            throw damaged(place);
        }
    }

    @Override
    public Optional<Header> seek(Predicate<Header> isHeader) {
        try {
            Sheet first = workbook.getSheets()
                    .filter(sheet -> sheet.getVisibility() == SheetVisibility.VISIBLE)
                    .findFirst()
                    .orElseThrow();
            rows = first.openStream().iterator();
        } catch (IOException | RuntimeException e) {
            throw damaged(place());
        }
        for (Line row = next(); row != null; row = next()) {
            blank &= row.cells().stream().allMatch(String::isEmpty);
            if (line > MAX_HEADER_LINE) {
                break;
            }
            // Like a sheet, a tab says nothing about the decimal mark of numbers that were typed as text.
            Header header = new Header(row.place(), row.cells(), '\t');
            if (isHeader.test(header)) {
                return Optional.of(header);
            }
        }
        return Optional.empty();
    }

    @Override
    public boolean isBlank() {
        return blank;
    }

    @Override
    public @Nullable Line next() {
        List<String> cells = new ArrayList<>();
        Set<Integer> typed = new HashSet<>();
        line++;
        try {
            if (!rows.hasNext()) {
                return null;
            }
            var row = rows.next();
            line = Math.max(line, row.getRowNum());
            for (Cell cell : row) {
                if (cell != null && cell.getValue() instanceof BigDecimal number && !isDate(cell)) {
                    typed.add(cells.size());
                    cells.add(shortest(number));
                } else {
                    cells.add(cell == null ? "" : text(cell));
                }
            }
        } catch (RuntimeException e) {
            throw damaged(place());
        }
        if (cells.size() > MAX_COLUMNS || cells.stream().anyMatch(cell -> cell.length() > MAX_CELL_CHARS)) {
            throw place().error("past the limit of " + MAX_COLUMNS + " columns or " + MAX_CELL_CHARS
                    + " characters in a cell");
        }
        return new Line(place(), cells, typed);
    }

    @Override
    public void close() throws IOException {
        workbook.close();
    }

    /** Excel stores 10.1 as 10.099999999999999 or the like. */
    private static String shortest(BigDecimal number) {
        return BigDecimal.valueOf(number.doubleValue()).stripTrailingZeros().toPlainString();
    }

    /** A date is stored as a count of days, which must not pass for a measure; nor a formula with no result for a blank. */
    private static String text(Cell cell) {
        if (cell.getValue() instanceof BigDecimal) {
            return cell.asDate().toString();
        }
        // A result of "" looks just like a missing one, so a formula that can give it is taken at its word.
        if (cell.getValue() == null
                && cell.getFormula() != null
                && !cell.getFormula().contains("\"\"")) {
            return "=" + cell.getFormula();
        }
        return Formulas.restore(cell.getText().strip());
    }

    private static boolean isDate(Cell cell) {
        String format = cell.getDataFormatString();
        return format == null
                ? DATE_FORMAT_ID.matcher(String.valueOf(cell.getDataFormatId())).matches()
                : DATE_FORMAT.matcher(format).lookingAt();
    }

    private Place place() {
        return new Place(file.toString(), line);
    }

    private static InputException tooLarge(Place place, String what, long limit) {
        return place.error(what + " unpacks to more than the limit of " + Quantity.CAPACITY.format((double) limit)
                + "; save the sheet as CSV");
    }

    private static InputException damaged(Place place) {
        return place.error("a damaged workbook, or an archive of another kind, such as .ods, .xlsb or .zip;"
                + " save the table as .xlsx or CSV");
    }
}
