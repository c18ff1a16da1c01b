package aicsim.validate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import aicsim.Scenarios;
import aicsim.hardware.aicore.PipeKind;
import aicsim.result.KernelResult;
import aicsim.result.PipeTimes;
import aicsim.scenario.Overrides;
import aicsim.scenario.ScenarioReader;
import aicsim.study.Parallel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AccuracyTest {
    @TempDir
    private Path folder;

    @Test
    void errorsAreRelativeToTheMeasuredTimeAndGrouped() throws IOException {
        double shortUs = Scenarios.kernel("m: 256, n: 256, k: 256").timeUs();
        double longUs = Scenarios.kernel("m: 4096, n: 4096, k: 4096").timeUs();

        Accuracy accuracy = judge(
                "source,m,n,k,measured_us\nslow,256,256,256," + 2 * shortUs,
                "m,n,k,measured_us\n4096,4096,4096," + longUs / 1.25);

        assertThat(accuracy.errors(Predictor.SIMULATION).orElseThrow().bias()).isCloseTo(-0.125, within(1e-9));
        assertThat(median(accuracy.longKernels())).isCloseTo(0.25, within(1e-9));
        assertThat(accuracy.bySource())
                .hasEntrySatisfying("slow", rows -> assertThat(median(rows)).isCloseTo(0.5, within(1e-9)))
                .containsOnlyKeys("slow", "");
        assertThat(accuracy.byChip()).containsOnlyKeys("Ascend950DT");
        assertThat(accuracy.worst(1).get(0).measurement().source()).isEqualTo("slow");
    }

    @Test
    void theRooflineIsTheLongerOfComputingAndMoving() throws IOException {
        List<Prediction> points = judge("""
                op,fn,m,n,k,cores,measured_us
                ,,1024,1024,1024,1,1
                ,,16,4096,4096,,1
                vector,add,1024,1024,,,1
                """).points();

        assertThat(points.get(0).rooflineUs()).isCloseTo(1024.0 * 1024 * 1024 / 4096 / 1650, within(1e-9));
        assertThat(points.get(1).rooflineUs()).isCloseTo(2 * 4096 * (4096 + 2 * 16) / 4e6, within(1e-9));
        assertThat(points.get(2).rooflineUs()).isCloseTo(3 * 2 * 1024 * 1024 / 4e6, within(1e-9));
        assertThat(points.get(2).micros(Predictor.ANALYTIC)).isEmpty();
    }

    @Test
    void theRooflineLeavesOutWorkspace() throws IOException {
        Prediction decode = judge("op,heads,q_len,kv_len,head_dim,split_kv,measured_us\nattention,2,1,4096,128,4,1")
                .points()
                .get(0);

        assertThat(decode.measurement().kernel().operands()).hasSizeGreaterThan(3);
        assertThat(decode.rooflineUs()).isCloseTo(2 * 2 * 128 * (2 * 4096 + 2) / 4e6, within(1e-9));
    }

    @Test
    void aPipeIsJudgedWhereItWasMeasured() throws IOException {
        double cubeUs = 512.0 * 512 * 512 / 4096 / 1650;

        Accuracy accuracy = judge("op,fn,m,n,k,cores,measured_us,measured_cube_us,measured_mte2_us\n"
                + ",,512,512,512,1,50," + 2 * cubeUs + ",0\nvector,gelu,512,512,,,5,,1");

        assertThat(accuracy.pipeErrors()).containsOnlyKeys(PipeKind.CUBE, PipeKind.VECTOR_MTE2);
        assertThat(accuracy.points().get(0).error(PipeKind.CUBE).orElseThrow()).isCloseTo(-0.5, within(1e-4));
    }

    @Test
    void aPipeIsAMeanOverAllLaunchedBlocks() throws IOException {
        double cubeUs = 512.0 * 512 * 512 / 4096 / 1650;

        List<Prediction> points = judge("""
                m,n,k,cores,x_block_dim,measured_us,measured_cube_us
                512,512,512,1,4,50,1
                512,512,512,1,N/A,50,1
                """).points();

        assertThat(points.get(0).pipeUs().get(PipeKind.CUBE)).isCloseTo(cubeUs / 4, within(1e-3));
        assertThat(points.get(1).pipeUs().get(PipeKind.CUBE)).isCloseTo(cubeUs, within(1e-3));
    }

    @Test
    void aStoreThatWaitsUnderTheUnitFlagCountsAsBusy() throws IOException {
        String keys = "m: 512, n: 512, k: 2048, cores: 1, unit_flag: ";
        PipeTimes without = Scenarios.kernel(keys + false).pipe(PipeKind.FIXPIPE);
        KernelResult with = Scenarios.kernel(keys + true);

        List<Prediction> points = judge("""
                m,n,k,cores,unit_flag,measured_us,measured_fixpipe_us
                512,512,2048,1,false,50,1
                512,512,2048,1,true,50,1
                """).points();

        assertThat(points.get(0).pipeUs().get(PipeKind.FIXPIPE)).isCloseTo(without.busyUs(), within(1e-9));
        assertThat(points.get(1).pipeUs().get(PipeKind.FIXPIPE))
                .isStrictlyBetween(1.1 * with.pipe(PipeKind.FIXPIPE).busyUs(), with.timeUs());
    }

    @Test
    void onlyClearDifferencesWithinAPairAreCompared() throws IOException {
        PairOrder order = judge("""
                id,pair,m,n,k,cores,measured_us
                one,a,512,512,512,1,100
                two,a,512,512,512,2,95
                four,a,512,512,512,4,200
                eight,a,512,512,512,8,10
                same,b,64,64,64,1,1
                again,Ｂ,64,64,64,1,2
                alone,,64,64,64,1,9
                too,,64,64,64,1,99
                """).order();

        assertThat(order.comparisons()).isEqualTo(5 + 1);
        assertThat(order.right()).isEqualTo(3);
        assertThat(order.misses())
                .map(miss -> miss.wrong() + " " + id(miss.faster()) + " " + id(miss.slower()))
                .containsExactly("2 two four", "1 same again");
    }

    @Test
    void aBadRowHasItsReasonAndStopsNoOther() throws IOException {
        Accuracy accuracy = judge("m,n,k,measured_us\n64,64,64,\n64,64,64,0\n64,x,64,1\n64,64,64,1");

        assertThat(accuracy.points()).hasSize(1);
        assertThat(accuracy.badRows())
                .map(row -> row.origin().place().line() + " " + row.reason().split(":", -1)[0])
                .containsExactly("2 measured_us", "3 measured_us", "4 n");
    }

    @Test
    void measuredAndUnmeasuredTablesDoNotMix() {
        assertThatThrownBy(() -> read("m,n,k\n1,1,1", "m,n,k,measured_us\n1,1,1,1"))
                .hasMessageContaining("0.csv:1: there is no column 'measured_us'");
    }

    @Test
    void aTimeColumnThatIsNotReadDrawsAWarning() throws IOException {
        assertThat(read("m,n,k,measured_cycles,mesured_us,note\n1,1,1,1,1,").warnings())
                .hasSize(2)
                .allMatch(warning -> warning.contains("is not read"));
        assertThat(read("m,n,k,Measured us,measured_cube_us\n1,1,1,1,1").warnings())
                .isEmpty();
    }

    private static String id(Prediction point) {
        return point.measurement().origin().id();
    }

    private static double median(Accuracy rows) {
        return rows.errors(Predictor.SIMULATION).orElseThrow().median();
    }

    private Accuracy judge(String... tables) throws IOException {
        return Accuracy.of(read(tables), new Parallel(1), () -> {});
    }

    private Tables read(String... tables) throws IOException {
        List<Path> files = new ArrayList<>();
        for (String table : tables) {
            files.add(Files.writeString(folder.resolve(files.size() + ".csv"), table));
        }
        return Tables.read(files, new ScenarioReader(Overrides.parse(List.of("chip=Ascend950DT", "timing=ideal"))));
    }
}
