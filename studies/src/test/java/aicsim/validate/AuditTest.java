package aicsim.validate;

import static org.assertj.core.api.Assertions.assertThat;

import aicsim.Scenarios;
import aicsim.core.pipe.Instruction;
import aicsim.core.pipe.Processor;
import aicsim.hardware.aicore.PipeKind;
import aicsim.result.KernelResult;
import aicsim.result.PipeTimes;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A faulty simulator is played by the run of one kernel or chip, passed off as that of another. */
class AuditTest {
    private static final String KERNEL = "m: 1024, n: 1024, k: 1024, base_m: 128, base_n: 256";

    @ParameterizedTest
    @CsvSource({"timing=ideal", "timing=calibrated", "l2=warm", "bypass=a c", "split_k=2", "chip.l2_size=1MiB"})
    void aSoundRunBreaksNothing(String setting) {
        assertThat(Audit.of(run(setting))).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            k=1008              | k=1024              | macs: the MACs: 1056964608, not 1073741824
            l2=warm             | l2=cold             | bytes: bytes read from HBM: 0, below 4194304
            k=64                | k=1024              | bytes: bytes read from L2: 1572864, below 4194304
            dtype_out=bf16      | dtype_out=fp32      | bytes: bytes written to L2: 2097152, below 4194304
            dtype_out=fp32      | dtype_out=bf16      | bytes: bytes written to L2: 4194304, above 2097152
            chip.l2_size=128MiB | chip.l2_size=1MiB   | bytes: bytes written to HBM: 0, below 1048576
            chip.bw_hbm=4TB/s   | chip.bw_hbm=1TB/s   | capacity: the bytes per second of HBM
            chip.bw_l2=7.5TB/s  | chip.bw_l2=6TB/s    | capacity: the bytes per second of L2's read port
            chip.bw_l2=7.5TB/s  | chip.bw_l2=3TB/s    | capacity: the bytes per second of L2's write port
            chip.bw_l2=7.5TB/s  | chip.bw_l2=3TB/s    | floor: the time in us, against l2_read
            chip.bw_hbm=4TB/s   | chip.bw_hbm=0.1TB/s | floor: the time in us, against hbm
            dtype=hf32          | dtype=fp32          | floor: the time in us, against Cube's peak
            """)
    void aRunThatDoesNotFitItsKernelOrChipIsFound(String simulated, String claimed, String violation) {
        ObservedRun real = run(simulated);
        ObservedRun other = run(claimed);

        assertThat(audit(
                        new ObservedRun(other.chip(), other.kernel(), real.result(), real.timeline(), real.activity())))
                .anyMatch(found -> found.startsWith(violation));
    }

    @Test
    void accountsThatDifferFromTheInstructionsAreFound() {
        ObservedRun run = run("k=1024");

        assertThat(audit(new ObservedRun(
                        run.chip(),
                        run.kernel(),
                        run.result(),
                        run.timeline(),
                        run("k=2048").activity())))
                .anyMatch(found -> found.startsWith("time: the busy us of cube"))
                .anyMatch(found -> found.startsWith("time: the end of the last instruction"))
                .contains("bytes: bytes read from L2: 25165824, not 50331648");
    }

    @Test
    void lostTimeIsFound() {
        ObservedRun run = run("k=1024");
        KernelResult sound = run.result();
        PipeTimes cube = sound.pipe(PipeKind.CUBE);
        Map<PipeKind, PipeTimes> pipes = new EnumMap<>(sound.pipes());
        pipes.put(PipeKind.CUBE, new PipeTimes(cube.busyUs(), cube.waitUs(), cube.idleUs() - 1e-6));
        KernelResult leaky = new KernelResult(
                sound.spec(),
                1,
                sound.timeUs(),
                sound.range(),
                0,
                0,
                0,
                sound.cubeFlops(),
                sound.macs(),
                sound.bottleneck(),
                sound.analytic(),
                pipes,
                sound.units(),
                sound.traffic());

        assertThat(audit(new ObservedRun(run.chip(), run.kernel(), leaky, run.timeline(), run.activity())))
                .anyMatch(found -> found.startsWith("time: busy, waiting and idle us of cube"));
    }

    @Test
    void twoInstructionsAtOnceAreFound() {
        ObservedRun run = run("k=1024");
        Processor firstCore = new Processor(0, "core0", PipeKind.NAMES, 1, 0, code -> false);

        run.activity().ran(firstCore, Instruction.work(PipeKind.CUBE.ordinal(), "MMAD", 0, 0, 0), 0, 0);

        assertThat(audit(run)).containsExactly("time: instructions that began on a busy pipe: 1, not 0");
    }

    private static ObservedRun run(String setting) {
        return ObservedRun.of(Scenarios.ofKernel(KERNEL, setting));
    }

    private static List<String> audit(ObservedRun run) {
        return Audit.of(run).stream().map(Violation::toString).toList();
    }
}
