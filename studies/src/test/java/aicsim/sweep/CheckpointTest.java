package aicsim.sweep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CheckpointTest {
    private Sweeps sweeps;
    private Path out;
    private Path partial;

    @BeforeEach
    void inFolder(@TempDir Path folder) {
        sweeps = new Sweeps(folder);
        out = folder.resolve("out.csv");
        partial = folder.resolve("out.csv.partial");
    }

    @Test
    void aFileCutAtAnyByteResumesToTheSameBytes() throws IOException {
        List<Sweep.Outcome> outcomes = List.of(
                new Sweep.Outcome("\"层,\n\"\"a\",1,\n", Optional.empty()),
                new Sweep.Outcome("b,,\"bad,\"\n", Optional.of("bad")),
                new Sweep.Outcome("c,2,\n", Optional.empty()));
        String header = "\"a\nb\",time_us,error\n";
        byte[] whole = (header
                        + String.join(
                                "", outcomes.stream().map(Sweep.Outcome::line).toList()))
                .getBytes(java.nio.charset.StandardCharsets.UTF_8);
        for (int cut = 0; cut <= whole.length; cut++) {
            try (Checkpoint first = new Checkpoint(out)) {
                first.start("aicsim 1", header);
            }
            Files.write(partial, Arrays.copyOf(whole, cut));
            try (Checkpoint second = new Checkpoint(out)) {
                second.resume("aicsim 1", header);
                assertThat(second.rows() == 3).isEqualTo(cut == whole.length);
                outcomes.subList((int) second.rows(), 3).forEach(second::add);
                second.finish();
                assertThat(second.failures()).isEqualTo(1);
            }
            assertThat(out).hasBinaryContent(whole);
            assertThat(sweeps.folder().toFile().list()).containsExactly("out.csv");
        }
    }

    @Test
    void rowsOfOtherInputOrOfARunningSweepAreLeftAlone() {
        try (Checkpoint first = new Checkpoint(out)) {
            first.start("aicsim 1", "m,error\n");
            first.add(new Sweep.Outcome("1,\n", Optional.empty()));
            assertThatThrownBy(() -> new Checkpoint(out)).hasMessageContaining("another sweep is writing");
        }
        try (Checkpoint second = new Checkpoint(out)) {
            assertThatThrownBy(() -> second.resume("aicsim 2", "m,error\n")).hasMessageContaining("cannot resume");
        }
        assertThat(partial).hasContent("m,error\n1,\n");
        assertThat(out).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "t.csv|m,n,k,chip~16,16,16,~16,16,16,mine.yaml",
                "s.yaml|{chip: mine.yaml, kernels: [{n: 16, k: 16}], sweep: {m: [0, 16]}}",
                "s.yaml|{kernels: [{n: 16, k: 16}], sweep: {m: [0, 16], chip: [950DT, mine.yaml]}}"
            })
    void theFingerprintSeesEveryPartOfTheInput(String name, String lines) {
        String text = lines.replace('~', '\n');
        sweeps.write("mine.yaml", "base: base.yaml");
        sweeps.write("base.yaml", "{base: Ascend950DT, cores: 8}");
        String original = sweeps.open(name, text).fingerprint();

        assertThat(sweeps.open("moved-" + name, text).fingerprint()).isEqualTo(original);
        assertThat(sweeps.open(name, text.replaceFirst("16", "32")).fingerprint())
                .isNotEqualTo(original);
        assertThat(sweeps.open(name, text, "dtype=fp16").fingerprint()).isNotEqualTo(original);
        sweeps.write("base.yaml", "{base: Ascend950DT, cores: 9}");
        assertThat(sweeps.open(name, text).fingerprint()).isNotEqualTo(original);
    }

    @Test
    void theOutputStaysTakenUntilItsSweepIsClosed() {
        try (Checkpoint first = new Checkpoint(out)) {
            first.start("aicsim 1", "m,error\n");
            first.finish();
            assertThatThrownBy(() -> new Checkpoint(out)).hasMessageContaining("another sweep is writing");
        }
        try (Checkpoint second = new Checkpoint(out)) {
            second.start("aicsim 2", "n,error\n");
            second.finish();
        }
        assertThat(out).hasContent("n,error\n");
        assertThat(out.toFile().getParentFile().list())
                .containsExactly(out.toFile().getName());
    }

    @Test
    void filesInTheReleasedLayoutAreResumed() throws IOException {
        String input = "aicsim 0.1.0 2a5bfc028ea260d42e4e2ddd079ca034e176a394da26035073aa64fafcab7837\n";
        Files.writeString(partial, "m,error\n1,\n2");
        Files.writeString(Path.of(partial + ".id"), input);
        try (Checkpoint resumed = new Checkpoint(out)) {
            resumed.resume(input, "m,error\n");
            resumed.add(new Sweep.Outcome("2,\n", Optional.empty()));
            resumed.finish();
        }
        assertThat(out).hasContent("m,error\n1,\n2,\n");
    }
}
