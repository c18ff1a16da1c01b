package aicsim.kernel.matmul;

import static org.assertj.core.api.Assertions.assertThat;

import aicsim.hardware.aicore.PipeKind;
import aicsim.kernel.Pasted;
import aicsim.kernel.matmul.Recording.Ran;
import aicsim.kernel.matmul.spec.BufferUse;
import aicsim.kernel.matmul.spec.MatmulShape;
import aicsim.kernel.matmul.spec.Side;
import aicsim.kernel.matmul.spec.Strategy;
import aicsim.kernel.matmul.spec.Tiling;
import aicsim.kernel.matmul.work.Job;
import aicsim.replay.Replay;
import aicsim.result.KernelResult;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;

/** What holds for every strategy. A run that deadlocks throws, so each property also shows that none does. */
@PropertyDefaults(tries = 280, shrinking = ShrinkingMode.OFF)
class StrategyPropertiesTest {
    @Provide
    Arbitrary<RaggedMatmul> matmuls() {
        return Combinators.combine(Arbitraries.of(Strategy.class), Arbitraries.longs())
                .as(RaggedMatmul::new);
    }

    @Property(seed = "1")
    void eachOutputElementIsProducedOnceFromAllOfK(@ForAll("matmuls") RaggedMatmul matmul) {
        Recording run = new Recording(matmul.scenario("calibrated"));
        MatmulShape shape = run.kernel.shape();

        assertThat(Arrays.stream(depthsReached(run.kernel)).distinct()).containsExactly(shape.k());
        long outputs = (long) shape.batch() * shape.m() * shape.n();
        assertThat(run.amountOf("MMAD")).isEqualTo(outputs * shape.k());
        assertThat(run.amountOf("store C"))
                .isEqualTo(shape.outType().bytes(shape.pairsColumns() ? outputs / 2 : outputs));
        assertThat(run.amountOf("load part")).isEqualTo(run.amountOf("store part"));
        assertThat(run.amountOf("load accumulators")).isEqualTo(run.amountOf("store accumulators"));
        assertThat(run.amountOf("load sums")).isEqualTo(run.countOf("store sums") > 0 ? Float.BYTES * outputs : 0);
    }

    /** How far along K each element gets, if every job takes up where another left off; otherwise it fails. */
    private static int[] depthsReached(Matmul kernel) {
        MatmulShape shape = kernel.shape();
        List<Job> jobs = new ArrayList<>();
        for (int core = 0; core < kernel.cores(); core++) {
            kernel.schedule().jobsOf(core).forEachRemaining(jobs::add);
        }
        jobs.sort(Comparator.comparingInt(Job::kFrom));
        int[] reached = new int[shape.batch() * shape.m() * shape.n()];
        for (Job job : jobs) {
            int firstRow = shape.isGrouped()
                    ? shape.groups().intStream().limit(job.tile().batch()).sum()
                    : 0;
            int rows = shape.isGrouped() ? shape.groups().getInt(job.tile().batch()) : shape.m();
            assertThat(job.first(Side.A)).isBetween(firstRow, firstRow + rows - job.extent(Side.A));
            assertThat(job.first(Side.B)).isBetween(0, shape.n() - job.extent(Side.B));
            for (int line = 0; line < job.batches() * job.extent(Side.A); line++) {
                int batch = shape.isGrouped() ? 0 : job.tile().batch() + line / job.extent(Side.A);
                int from = (batch * shape.m() + job.first(Side.A) + line % job.extent(Side.A)) * shape.n()
                        + job.first(Side.B);
                for (int element = from; element < from + job.extent(Side.B); element++) {
                    reached[element] = reached[element] == job.kFrom() ? job.kTo() : -1;
                }
            }
        }
        return reached;
    }

    @Property(seed = "2")
    void noBufferEverHoldsMoreThanItsSlots(@ForAll("matmuls") RaggedMatmul matmul) {
        Recording run = new Recording(matmul.scenario("ideal"));

        assertThat(run.kernel.footprint().buffers()).allMatch(BufferUse::fits);
        for (int core = 0; core < run.kernel.cores(); core++) {
            checkL1(run, core);
            checkL0(run, core);
        }
    }

    /** What has been loaded and not yet copied on must be in L1. */
    private static void checkL1(Recording run, int core) {
        List<Ran> copies = run.on(core, PipeKind.MTE1);
        long held = 0;
        int copied = 0;
        for (Ran load : run.on(core, PipeKind.MTE2)) {
            for (held += load.amount();
                    copied < copies.size() && copies.get(copied).end() <= load.start();
                    copied++) {
                held -= copies.get(copied).amount();
            }
            assertThat((double) held)
                    .isLessThanOrEqualTo(run.kernel.footprint().l1().bytes());
        }
    }

    /** A step's operands stay until its last MMAD ends, and a tile's sums until Fixpipe has taken them. */
    private static void checkL0(Recording run, int core) {
        Tiling tiling = run.kernel.tiling();
        List<Ran> mmads = run.on(core, PipeKind.CUBE);
        List<Ran> drains = run.on(core, PipeKind.FIXPIPE);
        List<Job> jobs = new ArrayList<>();
        run.kernel.schedule().jobsOf(core).forEachRemaining(jobs::add);
        List<Long> stepEnds = new ArrayList<>();
        int issued = 0;
        for (int tile = 0; tile < jobs.size(); tile++) {
            Job job = jobs.get(tile);
            if (tile >= tiling.l0cBuffers() && !tiling.unitFlag()) {
                assertThat(mmads.get(issued).start())
                        .isGreaterThanOrEqualTo(
                                drains.get(tile - tiling.l0cBuffers()).end());
            }
            for (int k = job.kFrom(); k < job.kTo(); k += tiling.baseK()) {
                issued += tiling.strategy() == Strategy.MERGE_BATCH ? 1 : job.batches();
                stepEnds.add(mmads.get(issued - 1).end());
            }
            Ran last = mmads.get(issued - 1);
            assertThat(drains.get(tile).start()).isGreaterThanOrEqualTo(tiling.unitFlag() ? last.start() : last.end());
        }
        for (Side side : Side.BOTH) {
            List<Ran> copies = run.on(core, PipeKind.MTE1).stream()
                    .filter(copy -> copy.name().equals("L1 to L0" + side))
                    .toList();
            double slotBytes = run.kernel.footprint().l0(side).slotBytes();
            assertThat(copies).hasSameSizeAs(stepEnds).allMatch(copy -> copy.amount() <= slotBytes);
            for (int step = tiling.l0Buffers(); step < copies.size(); step++) {
                assertThat(copies.get(step).start()).isGreaterThanOrEqualTo(stepEnds.get(step - tiling.l0Buffers()));
            }
        }
    }

    @Property(seed = "3")
    void aResolvedTilingPastedBackGivesTheSameTime(@ForAll("matmuls") RaggedMatmul matmul, @ForAll boolean byLibrary) {
        KernelResult first = Replay.run(byLibrary ? matmul.scenario("calibrated", "") : matmul.scenario("calibrated"))
                .firstKernel();
        KernelResult pasted =
                Replay.run(matmul.scenario("calibrated", Pasted.tiling(first))).firstKernel();

        assertThat(pasted.description().tiling()).isEqualTo(first.description().tiling());
        assertThat(pasted.timeUs()).isEqualTo(first.timeUs());
        assertThat(first.description().reason()).isNotBlank().doesNotContain("\n");
    }

    /** The limit on work rests on the estimate, so it must not be far too low. */
    @Property(seed = "4")
    void theInstructionEstimateIsNearTheCount(@ForAll("matmuls") RaggedMatmul matmul) {
        Recording run = new Recording(matmul.scenario("ideal"));

        assertThat(run.kernel.instructionEstimate()).isBetween(run.all.size() / 2.0, run.all.size() * 4.0);
    }
}
