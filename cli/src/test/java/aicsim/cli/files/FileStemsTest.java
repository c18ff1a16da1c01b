package aicsim.cli.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class FileStemsTest {
    @Test
    void namesInAnyScriptStayAsTheyAre() {
        List<String> names = List.of("解码", "预填", "декод", "डिकोड", "فك", "디코드", "décodage_2-b", "𠮷");
        assertThat(FileStems.of(names)).isEqualTo(names);
    }

    @Test
    void namesThatSomeFileSystemWouldMisreadOrConfuseAreChanged() {
        assertThat(FileStems.of(List.of("../a", "a b", "a,b", "A_B", "NUL", "\u00e9", "e\u0301")))
                .containsExactly("___a", "a_b", "a_b-2", "A_B-3", "NUL_", "\u00e9", "\u00e9-2");
    }

    @Test
    void longNamesFitAFileSystemAndStayDistinct() {
        assertThat(FileStems.of(List.of("𠮷".repeat(99) + "a", "𠮷".repeat(99) + "b")))
                .doesNotHaveDuplicates()
                .allMatch(stem -> stem.matches("(𠮷)+(-2)?"))
                .allMatch(stem -> (stem + ".request_alone.hgrm").getBytes(UTF_8).length <= 255);
    }
}
