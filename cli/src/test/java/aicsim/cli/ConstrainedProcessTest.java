package aicsim.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Commands in a process of their own, as in a small container: the POSIX locale and little memory. */
class ConstrainedProcessTest {
    @TempDir
    Path folder;

    @Test
    void filesAreNamedAfterTheirStreams() throws Exception {
        Files.writeString(folder.resolve("run.yaml"), """
                streams:
                  - {name: 解码, kernels: [{m: 64, n: 64, k: 64}]}
                  - {name: 预填, kernels: [{m: 64, n: 64, k: 64}]}
                """);

        assertThat(run("printed", "run run.yaml --out out")).isZero();

        // A URI shows a name's bytes, whatever the locale of this process.
        try (Stream<Path> files = Files.list(folder.resolve("out"))) {
            assertThat(files.map(file -> file.toUri().getPath().replaceAll(".*/", "")))
                    .contains("解码.request.hgrm", "预填.request.hgrm");
        }
    }

    /** A quarter of 10,000 kernels, in a quarter of 256 MiB. */
    @Test
    void manyKernelsAreWrittenAndComparedInASmallHeap() throws Exception {
        Files.writeString(
                folder.resolve("run.yaml"),
                IntStream.range(0, 2500)
                        .mapToObj(i -> "- {m: 16, n: 16, k: 16}\n")
                        .collect(joining("", "kernels:\n", "")));

        assertThat(run("before.json", "run run.yaml --json")).isZero();
        assertThat(run("printed", "run run.yaml --set k=512 --out after")).isZero();
        assertThat(run("changes.json", "compare before.json after --json")).isZero();
        assertThat(Files.readString(folder.resolve("changes.json"))).contains("kernels[matmul-2500].time_us");
    }

    @Test
    void anOutputDoesNotReplaceWhatIsPrinted() throws Exception {
        assertThat(run("both.json", "matmul 16x16x16 --json --trace both.json")).isEqualTo(2);
        assertThat(folder.resolve("errors")).content().contains("already reads or writes it");
    }

    private int run(String stdout, String line) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx64m",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
        command.addAll(List.of(line.split(" ", -1)));
        ProcessBuilder process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectOutput(folder.resolve(stdout).toFile())
                .redirectError(folder.resolve("errors").toFile());
        process.environment().put("LC_ALL", "POSIX");
        return process.start().waitFor();
    }
}
