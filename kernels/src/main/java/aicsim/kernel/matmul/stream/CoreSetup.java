package aicsim.kernel.matmul.stream;

import aicsim.core.pipe.Barrier;
import aicsim.core.pipe.Instruction;
import aicsim.core.pipe.Program;
import aicsim.hardware.aicore.CubeCore;
import aicsim.hardware.aicore.Launch;
import aicsim.hardware.aicore.PipeKind;
import aicsim.hardware.chip.Chip;
import aicsim.kernel.matmul.work.Job;
import aicsim.kernel.matmul.work.Schedule;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** One AI Core while a launch is set up. Inputs and outputs take its units from here, and give them their work. */
final class CoreSetup {
    final Launch launch;
    final CubeCore cube;
    final int core;
    final Schedule schedule;
    private final Map<String, Barrier> barriers;
    private final List<VectorSide> vectors = new ArrayList<>();
    private Program cubePrologue = Programs.NONE;

    /** All the sites of a launch share {@code barriers}. */
    CoreSetup(Launch launch, Schedule schedule, int core, Map<String, Barrier> barriers) {
        this.launch = launch;
        this.cube = launch.cube(core);
        this.core = core;
        this.schedule = schedule;
        this.barriers = barriers;
    }

    /** The two vector cores. They take part in the launch only if they are asked for. */
    List<VectorSide> vectors() {
        while (vectors.size() < Chip.VECTOR_CORES_PER_CORE) {
            vectors.add(new VectorSide(launch.vector(core, vectors.size()), vectors.size()));
        }
        return vectors;
    }

    /** The launch's barrier of this name. */
    Barrier barrier(String name, PipeKind from, int parties) {
        return barriers.computeIfAbsent(name, unseen -> launch.barrier(name, from, parties));
    }

    void beforeMainLoop(Instruction instruction) {
        cubePrologue = cubePrologue.then(Programs.once(out -> out.add(instruction)));
    }

    /** Gives every unit its program. */
    void run(Function<Iterator<Job>, Program> mainLoop) {
        Iterator<Job> jobs = schedule.jobsOf(core);
        if (jobs.hasNext()) {
            Program loop = mainLoop.apply(jobs);
            cube.run(cubePrologue.equals(Programs.NONE) ? loop : cubePrologue.then(loop));
        }
        vectors.forEach(vector -> vector.run(schedule.jobsOf(core)));
    }
}
