package aicsim.cli.files;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OutputFileTest {
    @TempDir
    Path folder;

    @Test
    void writersOfOneTargetDoNotMixAndOneThatGivesUpChangesNothing() throws IOException {
        Path target = Files.writeString(folder.resolve("trace.json"), "earlier");
        try (OutputFile first = new OutputFile(target);
                OutputFile second = new OutputFile(target)) {
            first.writer().append("the first, ").flush();
            second.writer().append("2nd, ").flush();
            try (OutputFile abandoned = new OutputFile(target)) {
                abandoned.writer().append("never").flush();
            }
            assertThat(target).hasContent("earlier");
            first.finish(out -> out.write("whole"));
            assertThat(target).hasContent("the first, whole");
            second.finish(out -> out.write("whole"));
        }
        assertThat(target).hasContent("2nd, whole");
        assertThat(folder.toFile().list()).containsExactly("trace.json");
    }
}
