package aicsim.kernel.matmul;

import aicsim.core.pipe.Instruction;
import aicsim.core.pipe.Observer;
import aicsim.core.pipe.Processor;
import aicsim.hardware.aicore.PipeKind;
import aicsim.hardware.aicore.Unit;
import aicsim.replay.Probes;
import aicsim.replay.Replay;
import aicsim.result.KernelResult;
import aicsim.scenario.Scenario;
import java.util.ArrayList;
import java.util.List;

/** A run of one matmul, with every instruction that ran. */
final class Recording implements Observer {
    record Ran(int core, PipeKind pipe, String name, long amount, long start, long end) {}

    final List<Ran> all = new ArrayList<>();
    final KernelResult result;
    final Matmul kernel;

    Recording(Scenario scenario) {
        result = Replay.run(scenario, Probes.NONE.with(this)).firstKernel();
        kernel = (Matmul) result.spec().largest();
    }

    @Override
    public void ran(Processor processor, Instruction instruction, long start, long end) {
        all.add(new Ran(
                Unit.of(processor).core(),
                PipeKind.ALL.get(instruction.pipe()),
                instruction.name(),
                instruction.amount(),
                start,
                end));
    }

    /** In the order in which they ran. */
    List<Ran> on(int core, PipeKind pipe) {
        return all.stream()
                .filter(ran -> ran.core() == core && ran.pipe() == pipe)
                .toList();
    }

    long amountOf(String name) {
        return all.stream()
                .filter(ran -> ran.name().equals(name))
                .mapToLong(Ran::amount)
                .sum();
    }

    long countOf(String name) {
        return all.stream().filter(ran -> ran.name().equals(name)).count();
    }
}
