package aicsim.table;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SheetRecordsTest {
    private static final String HEADER = "<row r='3'><c r='B3' t='s'><v>0</v></c><c r='C3' t='s'><v>1</v></c></row>";

    @TempDir
    Path folder;

    @Test
    void theFirstVisibleSheetIsTheTableAndItsRowsAreTheLines() throws IOException {
        Path file = workbook("<row r='1'>" + text("Shapes") + "</row>" + HEADER
                + "<row r='7'><c r='A7' t='s'><v>2</v></c><c r='B7'><v>4096</v></c></row>");

        Row row = TableFiles.rows(file).get(0);
        assertThat(row.cells()).containsExactly("投影", "4096", "");
        assertThatThrownBy(() -> row.require("t")).hasMessageEndingWith("t.xlsx:7: t: is required");
    }

    @Test
    void aNumberIsItsValueWhateverTheTextBesideItShows() throws IOException {
        Path file = column(
                "<c><v>2.6339999999999999</v></c>",
                text("10,5"),
                text("334,125"),
                "<c s='3'><f>A1*2</f><v>1.5E+3</v></c>");

        assertThat(TableFiles.readings(file, row -> row.number("t")))
                .containsExactly("2.634", "10.5", "334.125", "1500");
    }

    @Test
    void whatIsNoNumberDoesNotPassForOneOrForABlank() throws IOException {
        Path file = column(
                "<c s='1'><v>45422</v></c>",
                "<c s='2'><v>45422.5</v></c>",
                "<c t='e'><f>1/0</f><v>#DIV/0!</v></c>",
                "<c><f>A1*2</f></c>",
                "<c t='b'><v>1</v></c>",
                "<c t='str'><f>IF(A1,1,\"\")</f><v></v></c>");

        assertThat(TableFiles.readings(file, row -> row.number("t")))
                .containsExactly("2024-05-10T00:00", "2024-05-10T12:00", "#DIV/0!", "=A1*2", "true", "");
    }

    @Test
    void whatCannotBeReadIsNamed() throws IOException {
        assertRefused(workbook(""), "the first sheet is empty");
        assertRefused(workbook(HEADER + "<row r='4'><c><v>1</c></row>"), "t.xlsx:4: a damaged workbook");
        assertRefused(zip(Map.of("content.xml", "<a/>")), "an archive of another kind");
        Path whole = workbook(HEADER);
        assertRefused(Files.write(whole, Arrays.copyOf(Files.readAllBytes(whole), 200)), "a damaged workbook");
        assertRefused(Files.write(whole, HexFormat.of().parseHex("d0cf11e0a1b11ae1")), "Excel 97-2003 workbook (.xls)");
    }

    @Test
    void aWorkbookThatUnpacksHugelyIsRefusedWhateverItDeclares() throws IOException {
        Path file = zip(Map.of("xl/sharedStrings.xml", " ".repeat((32 << 20) + 1)));
        assertRefused(file, "unpacks to more than the limit of 32 MiB");
        assertRefused(declare(file, 100), "a damaged workbook");
        assertRefused(declare(file, 0xF000_0000), "unpacks to more than the limit of 2 GiB");
    }

    /** Rewrites the unpacked size in the directory of an archive of one part. */
    private static Path declare(Path file, int size) throws IOException {
        ByteBuffer zip = ByteBuffer.wrap(Files.readAllBytes(file)).order(ByteOrder.LITTLE_ENDIAN);
        int directory = zip.getInt(zip.limit() - 6);
        byte[] changed = new byte[zip.limit()];
        zip.putInt(directory + 24, size).get(changed);
        return Files.write(file, changed);
    }

    private static void assertRefused(Path file, String cause) {
        assertThatThrownBy(() -> TableFiles.rows(file)).hasMessageContaining(cause);
    }

    private static String text(String text) {
        return "<c t='inlineStr'><is><t>" + text + "</t></is></c>";
    }

    private Path column(String... cells) throws IOException {
        StringBuilder rows = new StringBuilder(HEADER);
        for (String cell : cells) {
            rows.append("<row><c/><c><v>1</v></c>").append(cell).append("</row>");
        }
        return workbook(rows.toString());
    }

    private Path workbook(String rows) throws IOException {
        return zip(Map.of(
                "[Content_Types].xml", """
                <Types>
                <Override PartName='/xl/sharedStrings.xml'
                  ContentType='application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml'/>
                <Override PartName='/xl/styles.xml'
                  ContentType='application/vnd.openxmlformats-officedocument.spreadsheetml.styles+xml'/>
                </Types>""",
                "xl/workbook.xml", """
                <workbook xmlns:r='http://schemas.openxmlformats.org/officeDocument/2006/relationships'><sheets>
                <sheet name='a' state='hidden' r:id='other'/><sheet name='b' r:id='table'/><sheet name='c' r:id='other'/>
                </sheets></workbook>""",
                "xl/_rels/workbook.xml.rels", """
                <Relationships>
                <Relationship Id='other' Target='other.xml'/><Relationship Id='table' Target='table.xml'/>
                </Relationships>""",
                "xl/styles.xml", """
                <styleSheet>
                <numFmt numFmtId='164' formatCode='[$-407]dd/\\ mmm'/>
                <numFmt numFmtId='165' formatCode='[Red]#,##0.0\\ "ms"'/>
                <cellXfs><xf numFmtId='0'/><xf numFmtId='58'/><xf numFmtId='164'/><xf numFmtId='165'/></cellXfs>
                </styleSheet>""",
                "xl/sharedStrings.xml", "<sst><si><t>m</t></si><si><t>t</t></si><si><t>投影</t></si></sst>",
                "xl/other.xml", "<worksheet><sheetData>" + HEADER + "</sheetData></worksheet>",
                "xl/table.xml", "<worksheet><sheetData>" + rows + "</sheetData></worksheet>"));
    }

    private Path zip(Map<String, String> parts) throws IOException {
        Path file = folder.resolve("t.xlsx");
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(file))) {
            for (Map.Entry<String, String> part : parts.entrySet()) {
                zip.putNextEntry(new ZipEntry(part.getKey()));
                zip.write(part.getValue().getBytes(UTF_8));
            }
        }
        return file;
    }
}
