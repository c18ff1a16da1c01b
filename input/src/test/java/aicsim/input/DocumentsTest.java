package aicsim.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DocumentsTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void readsWhatWindowsEditorsSave(String charset) throws IOException {
        Path file = Files.write(folder.resolve("a.yaml"), "\uFEFFname: 解码\r\nm: 1\r\n".getBytes(charset));
        assertThat(Documents.read(file).asFields().text("name")).contains("解码");
    }

    @Test
    void refusesBytesThatAreNotText() throws IOException {
        Path file = Files.write(folder.resolve("a.yaml"), "name: café".getBytes(StandardCharsets.ISO_8859_1));
        assertThatThrownBy(() -> Documents.read(file)).hasMessageEndingWith("a.yaml: not UTF-8 text; save it as UTF-8");
    }

    @Test
    void readsSpacesPastedFromAPage() {
        Value pasted = Documents.yaml("f", "a:\n\u00a0\u00a0m:\u3000x");
        assertThat(pasted.toPlain()).isEqualTo(Map.of("a", Map.of("m", "x")));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "m：1\\nn: 2 | full-width",
                "m：1 | full-width",
                "{m: 1，n: 2} | full-width",
                "m:1\\nn: 2 | space after the colon",
                "{m:1, n:2} | space after the colon",
                "```yaml\\nm: 1\\n``` | code fence",
                "{m: 4,096, n: 2} | thousands separators"
            })
    void namesATypingSlip(String typed, String remedy) {
        assertThatThrownBy(() ->
                        Documents.yaml("f", typed.translateEscapes()).asFields().allowOnly(List.of("m", "n")))
                .hasMessageContaining(remedy);
    }

    @Test
    void ownKeysWinOverMergedOnes() {
        Value merged = Documents.yaml("f", "a: &a {m: 1, n: 2}\nb: {<<: *a, n: 3}")
                .asFields()
                .require("b");
        assertThat(merged.toPlain()).isEqualTo(Map.of("m", BigDecimal.ONE, "n", BigDecimal.valueOf(3)));
    }

    @Test
    void refusesADuplicateKeyInEitherFormat() throws IOException {
        assertThatThrownBy(() -> Documents.yaml("f", "m: 1\nm: 2"))
                .hasMessage("f:2: m: duplicate key; it is also on line 1");
        Path file = Files.writeString(folder.resolve("a.json"), "{\"m\": 1,\n\t\"m\": 2}");
        assertThatThrownBy(() -> Documents.read(file))
                .hasMessageEndingWith("a.json:2: m: duplicate key; it is also on line 1");
    }

    @Test
    void refusesWhatIsPastALimit() throws IOException {
        StringBuilder laughs = new StringBuilder("a0: &a0 [x]\n");
        for (int i = 1; i < 20; i++) {
            laughs.append("a" + i + ": &a" + i + " [" + ("*a" + (i - 1) + ",").repeat(9) + "]\n");
        }
        assertThatThrownBy(() -> Documents.yaml("f", laughs.toString())).hasMessageContaining("limit of 500000 values");
        assertThatThrownBy(() -> Documents.yaml("f", "a: &a [*a]")).hasMessageContaining("limit of 32 levels");
        assertThatThrownBy(() -> Documents.yaml("f", "a: &a {<<: *a}")).hasMessageContaining("limit of 32 levels");
        assertThatThrownBy(() -> Documents.yaml("f", "[".repeat(100_000))).isInstanceOf(InputException.class);
        Path large = Files.write(folder.resolve("large.yaml"), new byte[(16 << 20) + 1]);
        assertThatThrownBy(() -> Documents.read(large)).hasMessageEndingWith("larger than the limit of 16 MiB");
    }
}
