package aicsim.sweep;

import static aicsim.sweep.Sweeps.number;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import aicsim.Scenarios;
import aicsim.table.Row;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TableSweepTest {
    private Sweeps sweeps;

    @BeforeEach
    void inFolder(@TempDir Path folder) {
        sweeps = new Sweeps(folder);
    }

    @Test
    void aColumnOrAnAxisReachesInsideAKernelsMapping() {
        String file =
                "kernels: [{name: p, op: program, cores: 1, tensors: {x: {m: 16, n: 16}}, cube: [{load: x, m: 16, n: 16}]}]\n";
        sweeps.write("p.yaml", file);

        assertThat(List.of(
                        rows("scenario,p.tensors.x.dtype\np.yaml,int8\np.yaml,fp32\n"),
                        sweeps.rows(sweeps.open("s.yaml", file + "sweep: {main.p.tensors.x.dtype: [int8, fp32]}"))))
                .allSatisfy(rows -> assertThat(rows)
                        .map(row -> number(row, "hbm_read_bytes"))
                        .containsExactly(256.0, 1024.0));
        assertThat(rows("m,n,k,tensors.x\n16,16,16,7\n").get(0).text("error")).isEmpty();
    }

    @Test
    void aRowOfOneTileHasTheFiguresThatPaperGives() {
        Row row = rows("chip,timing,chip.frequency,m,n,k,base_m,base_n\nAscend950DT,ideal,1GHz,128,256,64,128,256\n")
                .get(0);

        // Cube takes one 16 x 16 x 16 block a cycle, and a cycle is a nanosecond.
        assertThat(number(row, "cube_us")).isCloseTo(8 * 16 * 4 / 1e3, within(1e-9));
        assertThat(number(row, "hbm_read_bytes")).isEqualTo(2 * (128 * 64 + 64 * 256));
        assertThat(number(row, "tflops") * number(row, "time_us")).isCloseTo(2 * 128 * 256 * 64 / 1e6, within(1e-6));
        assertThat(List.of(row.text("vector_us"), row.text("error"))).containsExactly("0", "");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Layer,M,N,K,\r\n1,1024,64,96,\r\n",
                "\uFEFFDecoder shapes;;\n\nK;名称;n;M;Dtype\n96;投影;64;1024.0;DT_BF16\n;;;;\n",
                "m\tn\tk\tdtype\tTrans B\n1 024\t64\t9.6E+1\tbfloat16\tFALSE",
                "```csv\nm,n,k\n1024,64,96\n```\n",
                "name,op,m,n,k\nSum,matmul,1024,64,96\n",
                "op,m,n,k,fn,bytes,id,measured_us,x_k\n,\"1,024\",64,96,,,7,\"1,234\",5\n"
            })
    void shapeTablesAsPeopleKeepThemGiveTheTimeOfTheKernel(String table) {
        double expected = Scenarios.run("kernels: [{m: 1024, n: 64, k: 96}]").timeUs();
        assertThat(rows(table)).singleElement().satisfies(row -> assertThat(number(row, "time_us"))
                .isCloseTo(expected, within(1e-9)));
    }

    @ParameterizedTest
    @CsvSource({
        "FLOAT,32",
        "f32,32",
        "hf32,32",
        "FLOAT16,16",
        "half,16",
        "f16,16",
        "DT_BF16,16",
        "torch.bfloat16,16",
        "INT8,8",
        "FLOAT8_E4M3FN,8",
        "FLOAT8_E5M2,8",
        "e4m3,8",
        "HIFLOAT8,8",
        "HiF8,8",
        "mxfp8,8.25",
        "FLOAT4_E2M1,4.25",
        "mxfp4,4.25"
    })
    void everySpellingOfATypeReadsItsBitsPerElement(String dtype, double bitsWithScales) {
        Row row = rows("m,n,k,dtype\n256,256,256," + dtype + "\n").get(0);
        assertThat(number(row, "hbm_read_bytes")).isEqualTo(2 * 256 * 256 * bitsWithScales / 8);
    }

    @ParameterizedTest
    @ValueSource(strings = {",Total", "Grand total:,", "合计,", "AVERAGE,"})
    void aRowOfTotalsIsNotTakenForAShape(String label) {
        List<Row> rows = rows("id,layer,m,n,k\n1,total_loss,16,16,16\n" + label + ",16,16,16\n");

        assertThat(rows.get(0).text("error")).isEmpty();
        assertThat(rows.get(1).text("error")).startsWith("line 3:").contains("summary of the other rows");
    }

    @Test
    void measuresWithDecimalCommasRunAsWithPoints() {
        String table = """
                op;bytes;rate;m;n;k;chip.frequency
                copy;1.5MiB;12.5GB/s;;;;
                ;;;64;64;64;1.250GHz
                ;;;64;64;64;1.5GHz
                """;
        List<String> times =
                rows(table).stream().map(row -> row.text("time_us")).toList();

        assertThat(times).doesNotContain("");
        assertThat(rows(table.replaceAll("(\\d)\\.", "$1,")))
                .map(row -> row.text("time_us"))
                .isEqualTo(times);
    }

    @Test
    void aReasonDoesNotDependOnWhereTheFilesLie() {
        sweeps.write("bad.yaml", "{base: Ascend950DT, cores: 0}");
        assertThat(rows("chip,m,n,k\nbad.yaml,1,1,1\n").get(0).text("error")).startsWith("bad.yaml:1: cores");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "0,16,16|m: must be at least 1",
                "16,16|k: is required",
                "4.096,16,16|m: '4.096' is ambiguous",
                "16,4.000,16|n: '4.000' is ambiguous",
                "16,4,096|k: '096' looks like the end of a number",
                "16,16,16,,,9|6 cells where the header has 5",
                "16,16,16,relu|fn: op matmul has no such key",
                "16,16,16,,nope|chip: no preset or file 'nope'"
            })
    void aBadRowGetsItsReasonAndTheOthersRun(String bad, String reason) {
        List<Row> rows = rows("m,n,k,fn,chip\n16,16,16\n" + bad + "\n16,16,16\n");

        assertThat(rows.get(1).text("error")).startsWith("line 3: " + reason);
        assertThat(rows.get(1).text("time_us")).isEmpty();
        assertThat(rows.get(2).cells()).isEqualTo(rows.get(0).cells());
        assertThat(number(rows.get(2), "time_us")).isPositive();
    }

    @Test
    void columnsPassThroughInOrderAndSweepingAResultGivesItAgain() {
        String first = Sweeps.csv(sweeps.open("a.csv", "note,K,error,m,n\n=1+1,16,old,16,16\n\"a\nb\",16,,16,16\n"), 1);
        Sweep again = sweeps.open("b.csv", first);

        assertThat(first).startsWith("note,K,m,n,time_us,analytic_us,bound,").contains("\n'=1+1,16,16,16,");
        assertThat(Sweeps.csv(again, 1)).isEqualTo(first);
        assertThat(again.warnings()).isEmpty();
        assertThat(again.keys()).containsExactly("K", "m", "n");
    }

    @Test
    void aColumnOfAddressesIsNotACollectivesLink() {
        assertThat(rows("m,n,k,Link\n16,16,16,https://example.org/a\n"))
                .singleElement()
                .satisfies(row -> assertThat(List.of(row.text("link"), row.text("error")))
                        .containsExactly("https://example.org/a", ""));
    }

    @Test
    void columnsThatLookLikeKeysDrawWarnings() {
        Sweep sweep = sweeps.open(
                "t.csv",
                "m,n,k,dtpye,bw_l2,batch_of_tokens,no,layer,x_dtype,measured_us,TFLOPS,seed\n1,1,1\n",
                "seed=2");
        assertThat(sweep.warnings())
                .satisfiesExactly(
                        warning -> assertThat(warning).contains("t.csv:1: column 'dtpye'", "'dtype'?"),
                        warning -> assertThat(warning).contains("'chip.bw_l2'?"),
                        warning -> assertThat(warning).contains("'batch'?"),
                        warning -> assertThat(warning).contains("no effect: 'no', 'layer';"),
                        warning -> assertThat(warning).contains("overrides column 'seed'"),
                        warning -> assertThat(warning).contains("replace tflops"));
    }

    @Test
    void aSettingWinsOverCellsAndSkipsRowsWhoseOpLacksIt() {
        List<Row> rows = rows("op,fn,m,n,k\n,,64,64,1\nvector,relu,64,64,\n", "k=512");

        assertThat(number(rows.get(0), "hbm_read_bytes")).isEqualTo(2 * 2 * 64 * 512);
        assertThat(number(rows.get(1), "vector_us")).isPositive();
        assertThat(rows.get(1).text("analytic_us")).isEmpty();
    }

    @Test
    void whatIsWrongWithEveryRowIsToldOnce() {
        assertThatThrownBy(() -> rows("m,n\n1,1\n")).hasMessageContaining("t.csv:1: there is no column 'k'");
        assertThatThrownBy(() -> rows("m,n,k\n")).hasMessageContaining("no rows");
        assertThatThrownBy(() -> rows("m,n,k,K\n1,1,1,1\n")).hasMessageContaining("columns 3 and 4");
        assertThatThrownBy(() -> rows("m,n,k\n1,1,1\n", "dtyp=fp16")).hasMessageContaining("did you mean 'dtype'");
        assertThatThrownBy(() -> rows("m,n,k\n1,1,1\n", "chip=nope")).hasMessageContaining("no preset or file");
        assertThatThrownBy(() -> rows("m,n,k\n1,1,1\n", "timing=idael")).hasMessageContaining("did you mean 'ideal'");
        assertThatThrownBy(() -> rows("m,n,k\n1,1,1\n", "fidelity=sampeld"))
                .hasMessageContaining("did you mean 'sampled'");
    }

    @Test
    void theBytesDoNotDependOnTheThreads() {
        Random random = new Random(1);
        StringBuilder table = new StringBuilder("m,n,k\n");
        for (int i = 0; i < 500; i++) {
            table.append(random.nextInt(200))
                    .append(",64,")
                    .append(1 + random.nextInt(200))
                    .append('\n');
        }
        Sweep sweep = sweeps.open("t.csv", table.toString());
        assertThat(Sweeps.csv(sweep, 3)).isEqualTo(Sweeps.csv(sweep, 1)).hasLineCount(501);
    }

    private List<Row> rows(String table, String... settings) {
        return sweeps.rows(sweeps.open("t.csv", table, settings));
    }
}
