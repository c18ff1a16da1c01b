package aicsim.table;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import aicsim.input.InputException;
import aicsim.input.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TableReaderTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "name,m,n\n投影,1,2\nb,3,4\n",
                "\uFEFFname,m,n\r\n投影,1,2\r\nb,3,4",
                "name,m,n\r投影,1,2\rb,3,4\r",
                "name,m,n\r\n投影,1,\"2\"\r\nb,3,4\n",
                "Name;M;N\n投影;1;2\nb;3;4\n",
                "N\t\tM\tname\n2\t\t1\t投影\n4\t\t3\tb\n",
                "name, m, n,\n投影, 1, 2,\nb, 3, 4,\n",
                "Shapes, as of May, draft, v2\n\nname;m;n\n;;\n投影;1;2\n\n# next\nb;3;4\n\n",
                "sep=;\nname;m;n;time, us\n投影;1;2;1,5\nb;3;4\n",
                "\"time\n(us)\",name,m,n\n,投影,1,2\n,b,3,4\n",
                "\"name\";\"m\";\"n\"\n\"投影\";\"1\";\"2\"\n\"b\";\"3\";\"4\"\n",
                "name,m,n\n投影,1,2\n\uFEFFname,m,n\nb,3,4\n"
            })
    void everyWayToSaveATableReadsAlike(String text) throws IOException {
        assertThat(rows(text))
                .map(row -> row.text("name")
                        + row.require("m").asText()
                        + row.require("n").asText())
                .containsExactly("投影12", "b34");
    }

    @Test
    void theByteOrderMarkGivesTheEncoding() throws IOException {
        assertThat(TableFiles.rows(Files.writeString(folder.resolve("t.csv"), "m\tn\r\n1\t层\r\n", UTF_16))
                        .get(0)
                        .cells())
                .containsExactly("1", "层");
    }

    @Test
    void fullWidthBracketsNameTheSameColumn() throws IOException {
        assertThat(rows("m,Duration（us）\n1,2\n").get(0).text("duration(us)")).isEqualTo("2");
    }

    @Test
    void rowsKnowTheirLines() throws IOException {
        assertThat(rows("title\r\n\r\nm,n\r\n1,\"two\r\nlines\"\r\n\r\n#2,x\r\n"))
                .map(row -> row.place().line())
                .containsExactly(4L, 7L);
    }

    @Test
    void profilerCellsKeepTheirQuotesAndSemicolons() throws IOException {
        assertThat(rows("m,shapes,types,start\n1,\"\"\"8,4;4,2\"\"\",A;B;C;D;E;F,\"17.5\t\"\n")
                        .get(0)
                        .cells())
                .containsExactly("1", "\"8,4;4,2\"", "A;B;C;D;E;F", "17.5\t");
    }

    @Test
    void whatCannotBeReadIsNamed() {
        assertThatThrownBy(() -> rows("m,n\n1,2\n3,\"open\n4,5\n")).hasMessageContaining("t.csv:3: a quote");
        assertThatThrownBy(() -> rows("m,n\n3,\"open\n4,\"five\"\n")).hasMessageContaining("t.csv:2: a quote");
        assertThatThrownBy(() -> rows("m,n\n1," + "x".repeat(200_000))).hasMessageContaining("t.csv:2: past the limit");
        assertThatThrownBy(() -> rows("m,n,\n4,096,7,\n").get(0).get("m")).hasMessageContaining("t.csv:2: 3 cells");
        assertThatThrownBy(() -> rows("m,n,M\n1,2,3\n").get(0).get("m")).hasMessageContaining("columns 1 and 3");
        assertThatThrownBy(() -> rows("a,b\n1,2\n")).hasMessageContaining("expected a header with m");
        assertThatThrownBy(() -> rows("")).hasMessageContaining("the file is empty");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "4096.0|4096.0|4096.0",
                "4,096|4096|",
                "4.096||4.096",
                "4.000||4.000",
                "4,000||",
                "4 096|4096|4096",
                "1.048.576|1048576|1048576",
                "1,234.5|1234.5|1234.5",
                "1.234,5|1234.5|1234.5",
                "0,125|0.125|0.125"
            })
    void aNumberWithTwoReadingsIsRefused(String cell, String whole, String decimal) throws IOException {
        Row row = rows("m;n\n" + cell + ";1\n").get(0);
        assertThat(reading(() -> row.wholeNumber("m"))).isEqualTo(whole);
        assertThat(reading(() -> row.number("m"))).isEqualTo(decimal);
    }

    @Test
    void formulasAreWrittenAsTextAndNumbersAsNumbers() {
        assertThat(TableWriter.line(List.of("=1+1", "@x", "-2+3", "-2.5", "+1e3", "a,b", "'q")))
                .isEqualTo("'=1+1,'@x,'-2+3,-2.5,+1e3,\"a,b\",'q\n");
    }

    @Property(seed = "1", tries = 200)
    void whatIsWrittenReadsBack(
            @ForAll @Size(3)
                    List<
                                    @StringLength(max = 5)
                                    @Chars({'=', '-', '\'', '"', ',', ';', '\n', '\t', ' ', '1', '层'}) String>
                            cells)
            throws IOException {
        List<String> row = new ArrayList<>(cells);
        row.add("end");
        Path file = Files.writeString(Files.createTempFile("table", ".csv"), "m,b,c,d\n" + TableWriter.line(row));
        try {
            assertThat(TableFiles.rows(file)).map(Row::cells).containsExactly(row);
        } finally {
            Files.delete(file);
        }
    }

    private static String reading(java.util.function.Supplier<Optional<Value>> cell) {
        try {
            return cell.get().orElseThrow().asText();
        } catch (InputException e) {
            assertThat(e).hasMessageContaining("is ambiguous");
            return null;
        }
    }

    private List<Row> rows(String text) throws IOException {
        return TableFiles.rows(Files.writeString(folder.resolve("t.csv"), text));
    }
}
