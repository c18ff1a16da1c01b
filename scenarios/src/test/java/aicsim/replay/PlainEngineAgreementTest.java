package aicsim.replay;

import static org.assertj.core.api.Assertions.assertThat;

import aicsim.Scenarios;
import aicsim.core.Simulator;
import aicsim.core.pipe.Instruction;
import aicsim.core.pipe.Observer;
import aicsim.core.pipe.Processor;
import aicsim.hardware.aicore.Launch;
import aicsim.hardware.aicore.Rounds;
import aicsim.hardware.chip.Chip;
import aicsim.hardware.memory.MemorySystem;
import aicsim.kernel.Kernel;
import aicsim.kernel.matmul.RaggedMatmul;
import aicsim.kernel.matmul.spec.Strategy;
import aicsim.result.Result;
import aicsim.scenario.Scenario;
import aicsim.scenario.StreamSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PlainEngineAgreementTest {
    @Property(seed = "1", tries = 120)
    void onPlainMatmuls(@ForAll long seed, @ForAll boolean ideal) {
        assertAgreement(new RandomMatmuls(seed).scenario(ideal ? "ideal" : "calibrated"));
    }

    @Property(seed = "2", tries = 100, shrinking = ShrinkingMode.OFF)
    void onEveryStrategy(@ForAll Strategy strategy, @ForAll long seed, @ForAll boolean ideal) {
        assertAgreement(new RaggedMatmul(strategy, seed).scenario(ideal ? "ideal" : "calibrated"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "op: vector, fn: swiglu, m: 700, n: 3000",
                "m: 100, n: 300, k: 20000",
                "op: attention, heads: 2, q_len: 300, head_dim: 128, causal: true",
                "op: attention, heads: 8, kv_heads: 2, q_len: 1, kv_len: 4096, head_dim: 128",
                "op: copy, bytes: 8MiB",
                "op: all_reduce, bytes: 16MiB, ranks: 4, link_bw: 100GB/s, link_latency: 2us, fabric: packet"
            })
    void onKernelsThatUseMoreThanTheCubeCores(String keys) {
        for (String chip : List.of("chip=Ascend950DT", "chip=Ascend910B3")) {
            assertAgreement(Scenarios.ofKernel(keys, chip, "timing=calibrated"));
        }
    }

    private static void assertAgreement(Scenario scenario) {
        Map<String, List<Long>> landings = new TreeMap<>();
        Result tuned = Replay.run(scenario, Probes.NONE.with(new Observer() {
            @Override
            public void ran(Processor processor, Instruction instruction, long start, long end) {
                landings.computeIfAbsent(PlainEngine.key(processor, instruction.pipe()), key -> new ArrayList<>())
                        .add(end);
            }
        }));

        Simulator simulator = new Simulator();
        Chip chip = scenario.chip().under(scenario.timing());
        StreamSpec stream = scenario.streams().get(0);
        Kernel kernel = stream.kernels().get(0).largest();
        MemorySystem memory = new MemorySystem(chip, simulator);
        Launch launch = new Launch(
                chip,
                memory,
                0,
                stream.coreIds(),
                memory.bind(kernel.operands(), Plan.of(kernel, scenario.grids())::grid),
                picos -> {},
                Rounds.Source.NO_SKIPS);
        kernel.program(launch);
        PlainEngine plain = new PlainEngine(simulator, launch.processors(), kernel.launchPicos(chip));
        simulator.run();

        assertThat(landings).isNotEmpty().isEqualTo(plain.landings);
        assertThat(tuned.timeUs()).isEqualTo((double) plain.end / 1e6);
        assertThat(simulator.eventsFired()).isGreaterThan(tuned.instructions());
    }
}
