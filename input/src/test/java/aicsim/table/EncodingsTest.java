package aicsim.table;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EncodingsTest {
    @TempDir
    Path folder;

    @Test
    void chineseNamesInGbkAreWhole() throws IOException {
        List<Row> rows = TableFiles.rows(write(
                "算子名称,m,n,k,备注\r\n查询键值投影,16,6144,4096,解码阶段的矩阵乘法\r\n输出投影,16,4096,4096,权重已经转换格式\r\n",
                Charset.forName("GBK")));

        assertThat(rows).map(row -> row.text("算子名称")).containsExactly("查询键值投影", "输出投影");
        assertThat(rows).map(row -> row.text("备注")).containsExactly("解码阶段的矩阵乘法", "权重已经转换格式");
    }

    @Test
    void soAreAccentsInWindows1252() throws IOException {
        Path file =
                write("name;m\r\npremière couche – entrée;1\r\nSchlüssel, 5 µs;2\r\n", Charset.forName("windows-1252"));

        assertThat(TableFiles.rows(file))
                .map(row -> row.text("name"))
                .containsExactly("première couche – entrée", "Schlüssel, 5 µs");
    }

    @ParameterizedTest
    @ValueSource(strings = {"µs", "é", "层", "×2", "Größe", "1\u00a0024", "🙂", "a~{b"})
    void aLittleUtf8IsEnoughHoweverLateItComes(String name) throws IOException {
        for (int before : List.of(0, 5000)) {
            Path file = Files.writeString(folder.resolve("t.csv"), "m,name\n" + "1,a\n".repeat(before) + "1," + name);

            assertThat(TableFiles.rows(file).get(before).text("name")).isEqualTo(name);
        }
    }

    @Test
    void bytesThatAreNotOfTheFilesEncodingAreRefusedWithTheirLine() throws IOException {
        Path file = Files.writeString(folder.resolve("t.csv"), "\uFEFFm,name\n1,投影\n");
        Files.writeString(file, "2,café\n", ISO_8859_1, APPEND);

        assertThatThrownBy(() -> TableFiles.rows(file)).hasMessageContainingAll("t.csv:3:", "another encoding");
    }

    @Test
    void utf16WithoutAByteOrderMarkIsRefused() throws IOException {
        Path file = write("name,size\n1,2\n", UTF_16LE);

        assertThatThrownBy(() -> TableFiles.rows(file)).hasMessageEndingWith("save it as UTF-8");
    }

    private Path write(String text, Charset charset) throws IOException {
        return Files.writeString(folder.resolve("t.csv"), text, charset);
    }
}
