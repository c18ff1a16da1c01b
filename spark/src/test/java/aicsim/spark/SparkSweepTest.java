package aicsim.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import aicsim.study.Parallel;
import aicsim.sweep.Sweep;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SparkSweepTest {
    /** Enough that some are left when an executor is killed. */
    private static final int TASKS = 30;

    @TempDir
    Path folder;

    @Test
    void executorProcessesWriteTheRowsOfALocalSweepEvenIfOneIsKilled() throws Exception {
        // JSON, because Jackson is the library that is most likely to clash with Spark's.
        Files.writeString(folder.resolve("chip.json"), "{\"base\": \"Ascend950DT\", \"cores\": 8}");
        StringBuilder table = new StringBuilder("note;chip;m;n;k\n\"=层\n2\";;0;1;1\n");
        for (int m = 1; m <= 100; m++) {
            table.append(m % 2 == 0 ? ";chip.json;" : ";910B2;").append(7 * m).append(";512;256\n");
        }
        Path cases = Files.writeString(folder.resolve("cases.csv"), table);
        Path out = folder.resolve("out");

        try (Cluster cluster = new Cluster(
                folder.resolve("spark"), cases.toString(), "--out=" + out, "--set=dtype=fp16", "--tasks=" + TASKS)) {
            List<Process> executors = cluster.startExecutors(2);
            int first = Integer.parseInt(cluster.await("Finished task .* \\(executor (\\d)\\)"));
            executors.get(first).destroyForcibly();
            int status = cluster.finish();

            assertThat(cluster.log())
                    .contains("ExecutorLostFailure (executor " + first, "Wrote 101 rows", "1 of 101 cases failed");
            assertThat(status).isEqualTo(1);
        }

        Sweep local = SweepJob.open(cases, List.of("dtype=fp16"), 2e9);
        StringBuilder expected = new StringBuilder();
        local.run(0, local.count(), new Parallel(1), outcome -> expected.append(outcome.line()));
        StringBuilder rows = new StringBuilder();
        for (int part = 0; part < TASKS; part++) {
            String text = Files.readString(out.resolve(String.format(Locale.ROOT, "part-%05d", part)));
            assertThat(text).startsWith(local.header());
            rows.append(text.substring(local.header().length()));
        }
        assertThat(rows).hasToString(expected.toString());
    }

    @Test
    void anExecutorThatSeesAnotherChipFileRefusesToRun() throws IOException {
        Path chip = Files.writeString(folder.resolve("chip.yaml"), "{base: Ascend950DT, cores: 8}");
        Path file = Files.writeString(
                folder.resolve("s.yaml"), "{chip: chip.yaml, kernels: [{n: 1, k: 1}], sweep: {m: [1]}}");
        SweepJob job = SweepJob.of(file, List.of(), 2e9, SweepJob.open(file, List.of(), 2e9));
        Files.writeString(chip, "{base: Ascend950DT, cores: 9}");

        assertThatThrownBy(job::here).hasMessageContaining("differently from the driver");
    }

    @Test
    void theJarHasNoClassInAPackageThatSparkShips() throws IOException {
        try (ZipFile jar = new ZipFile(System.getProperty("aicsim.spark.jar"))) {
            Stream<String> classes = jar.stream().map(ZipEntry::getName).filter(name -> name.endsWith(".class"));
            assertThat(classes.filter(name -> !name.matches(
                                    "(aicsim|picocli|nl/tudelft|org/(djutils|djunits|tinylog|pmw|jspecify))/.*"))
                            .limit(20))
                    .isEmpty();
        }
    }
}
