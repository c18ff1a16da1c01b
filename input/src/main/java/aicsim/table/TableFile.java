package aicsim.table;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import aicsim.input.FileLedger;
import aicsim.input.InputException;
import aicsim.input.Quantity;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.UnsupportedCharsetException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;

/**
 * A table's bytes, which can be read any number of times. The first of them tell the format, whatever the file's name.
 *
 * @param name what errors call it
 * @param bytes the same file, or the copy of a pipe
 */
record TableFile(Path name, Path bytes, boolean isWorkbook) {
    private static final long MAX_PIPED_BYTES = 2L << 30;
    private static final String ZIP = "PK\3\4";
    private static final String COMPOUND_DOCUMENT = "\u00D0\u00CF\u0011\u00E0";

    static TableFile of(Path file) {
        FileLedger.keep(file);
        try {
            Path bytes = Files.readAttributes(file, BasicFileAttributes.class).isOther() ? copy(file) : file;
            String signature;
            try (InputStream in = Files.newInputStream(bytes)) {
                signature = new String(in.readNBytes(ZIP.length()), ISO_8859_1);
            }
            if (signature.equals(COMPOUND_DOCUMENT)) {
                throw new InputException(file + ": an Excel 97-2003 workbook (.xls), or one with a password;"
                        + " save it as .xlsx without a password, or as CSV");
            }
            if (signature.equals(ZIP)) {
                SheetRecords.checkUnpackedSize(file, bytes);
            }
            return new TableFile(file, bytes, signature.equals(ZIP));
        } catch (IOException e) {
            throw InputException.of(file, e);
        }
    }

    Records records() throws IOException {
        try {
            return isWorkbook ? new SheetRecords(name, bytes) : new CsvRecords(name, bytes);
        } catch (UnsupportedCharsetException e) {
            throw new InputException(name + ": Java cannot read " + e.getCharsetName() + " text; save it as UTF-8");
        }
    }

    /** The copy lasts as long as the process, since a row may consult its table after the reader is closed. */
    private static Path copy(Path pipe) throws IOException {
        try (InputStream in = Files.newInputStream(pipe)) {
            try {
                Path copy = Files.createTempFile("aicsim-table", null);
                copy.toFile().deleteOnExit();
                try (OutputStream out = Files.newOutputStream(copy)) {
                    if (!transfer(in, out, MAX_PIPED_BYTES)) {
                        throw new InputException(pipe + ": longer than the limit of "
                                + Quantity.CAPACITY.format((double) MAX_PIPED_BYTES) + " for a pipe; name a file");
                    }
                }
                return copy;
            } catch (IOException e) {
                throw new IOException("cannot be copied to the folder for temporary files: " + e.getMessage(), e);
            }
        }
    }

    /** Copies to the end, or gives up with false once there is more than the limit. */
    static boolean transfer(InputStream in, OutputStream out, long maxBytes) throws IOException {
        byte[] buffer = new byte[1 << 16];
        long total = 0;
        for (int read = in.read(buffer); read >= 0; read = in.read(buffer)) {
            total += read;
            if (total > maxBytes) {
                return false;
            }
            out.write(buffer, 0, read);
        }
        return true;
    }
}
