package aicsim.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TilingOptionTest {
    private static final String TILING = "streams.0.kernels.0.tiling";
    private static final String CUBE_TILING = """
            usedCoreNum=8
            M=512
            N=1024
            Ka=1024
            Kb=1024
            singleCoreM=128
            singleCoreN=512
            singleCoreK=1024
            baseM=128
            baseN=256
            baseK=64
            depthA1=8
            depthB1=4
            stepM=1
            stepN=1
            stepKa=4
            stepKb=2
            isBias=0
            dbL0A=2
            dbL0B=2
            dbL0C=1
            """;

    @TempDir
    private Path folder;

    @Test
    void theVendorsFieldsGiveTheSameKernelAsOurKeys() throws IOException {
        Cli ours = Cli.run((Object[]) ("matmul 512x1024x1024 --json --set cores=8 --set base_m=128 --set base_n=256"
                        + " --set base_k=64 --set l1_ka=256 --set l1_kb=128 --set l1_buffers=2 --set l0c_buffers=1"
                        + " --set order=blocks --set block_m=128 --set block_n=512")
                .split(" ", -1));
        Cli theirs = matmul("tiling.txt", CUBE_TILING);

        assertThat(theirs.json(TILING).toPlain()).isEqualTo(ours.json(TILING).toPlain());
        assertThat(theirs.number("time_us")).isEqualTo(ours.number("time_us"));
        assertThat(theirs.err()).doesNotContain("warning");
    }

    @Test
    void jsonLogsAndSourceCodeReadAlike() throws IOException {
        Object expected = matmul("tiling.txt", CUBE_TILING).json(TILING).toPlain();
        String json = CUBE_TILING.replaceAll("(\\w+)=(\\d+)", "\"$1\": $2,");

        assertThat(matmul("t.json", "{\"matmulTiling\": {" + json + "}}")
                        .json(TILING)
                        .toPlain())
                .isEqualTo(expected);
        for (String text : List.of(
                CUBE_TILING.replace("\n", ", "),
                CUBE_TILING.replaceAll("(\\w+)=(\\d+)", "[INFO] [12:00:01] tiling.$1 = $2; // as set\r"),
                "{" + json + "}")) {
            assertThat(matmul("t.log", text).json(TILING).toPlain()).as(text).isEqualTo(expected);
        }
    }

    @Test
    void theFieldsOfThe950AreRead() throws IOException {
        Cli cli = matmul("t.txt", "mL1=256 nL1=256 kL1=128 baseM=256 baseN=256 baseK=64 mTailCnt=2 nTailCnt=1");

        assertThat(cli.number(TILING + ".l1_kb")).isEqualTo(128);
        assertThat(cli.json(TILING + ".order").asText()).isEqualTo("sliding_window");
        assertThat(cli.json(TILING + ".tail_split").asBoolean()).isTrue();
    }

    @Test
    void aShortSingleCoreKSplitsK() throws IOException {
        Cli cli = matmul("t.txt", "baseM=256 baseN=256 baseK=64 singleCoreK=256");

        assertThat(cli.number(TILING + ".split_k")).isEqualTo(4);
    }

    @Test
    void whatCannotBeSimulatedIsNamed() throws IOException {
        Cli cli = matmul("t.txt", CUBE_TILING.replace("isBias=0", "isBias=1") + "somethingNew=3");

        assertThat(cli.status()).isZero();
        assertThat(cli.err()).contains("t.txt:18: 'isBias'", "t.txt:22: 'somethingNew'");
    }

    @Test
    void faultsAreRefusedWithTheirLine() throws IOException {
        assertRefused(CUBE_TILING.replace("\nM=512", "\nM=640"), "t.txt:2: m: the tiling was made for 640");
        assertRefused(CUBE_TILING.replace("depthA1=8", "depthA1=6"), "t.txt:12: depthA1: must be a multiple");
        assertRefused(CUBE_TILING.replace("dbL0B", "dbL0Bx"), "did you mean 'dbL0B'");
        assertRefused(CUBE_TILING + "baseM=64", "has another value on line 9");
        assertRefused("", "t.txt has no field");
        assertRefused("8 512 1024 1024", "bare numbers");
        assertRefused("baseM=128 baseN=512 baseK=128", "L0B");
    }

    @Test
    void aKernelNamesItsTilingBesideItsScenario() throws IOException {
        Files.writeString(folder.resolve("t.txt"), CUBE_TILING);
        Path scenario = Files.writeString(folder.resolve("s.yaml"), "kernels: [{tiling: t.txt, l1_kb: 64}]");
        Cli cli = Cli.run("run", scenario, "--json");

        assertThat(cli.number("scenario.streams.0.kernels.0.m")).isEqualTo(512);
        assertThat(cli.number(TILING + ".l1_ka")).isEqualTo(256);
        assertThat(cli.number(TILING + ".l1_kb")).isEqualTo(64);
    }

    private void assertRefused(String text, String message) throws IOException {
        Cli cli = matmul("t.txt", text);

        assertThat(cli.status()).isEqualTo(2);
        assertThat(cli.err()).contains(message);
    }

    private Cli matmul(String name, String text) throws IOException {
        return Cli.run("matmul", "512x1024x1024", "--json", "--tiling", Files.writeString(folder.resolve(name), text));
    }
}
