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
        String pastAnyBuffer = ".".repeat(100_000);
        try (OutputFile first = new OutputFile(target);
                OutputFile second = new OutputFile(target)) {
            first.append("the first, " + pastAnyBuffer);
            second.append("2nd, " + pastAnyBuffer);
            try (OutputFile abandoned = new OutputFile(target)) {
                abandoned.append("never" + pastAnyBuffer);
            }
            assertThat(target).hasContent("earlier");
            first.finish(out -> out.write("whole"));
            assertThat(target).hasContent("the first, " + pastAnyBuffer + "whole");
            second.finish(out -> out.write("whole"));
        }
        assertThat(target).hasContent("2nd, " + pastAnyBuffer + "whole");
        assertThat(folder.toFile().list()).containsExactly("trace.json");
    }
}
