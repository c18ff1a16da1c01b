package aicsim.kernel.matmul.stream;

import aicsim.core.pipe.Barrier;
import aicsim.core.pipe.Code;
import aicsim.core.pipe.Instruction;
import aicsim.core.pipe.Program;
import aicsim.hardware.aicore.CubeCore;
import aicsim.hardware.aicore.Engine;
import aicsim.hardware.aicore.Launch;
import aicsim.hardware.aicore.PipeKind;
import aicsim.hardware.chip.Chip;
import aicsim.kernel.emit.CubePipeline;
import aicsim.kernel.emit.Programs;
import aicsim.kernel.emit.Slots;
import aicsim.kernel.matmul.spec.Footprint;
import aicsim.kernel.matmul.spec.Tiling;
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
    final CubePipeline pipeline;
    final int core;
    final Tiling tiling;
    final Schedule schedule;
    private final Map<String, Barrier> barriers;
    private final List<VectorCoreSetup> vectors = new ArrayList<>();
    private final double startCycles;
    private Program cubePrologue;
    private Program cubeEpilogue = Programs.NONE;

    /** All the cores of a launch share {@code barriers}. */
    CoreSetup(Launch launch, Footprint footprint, Schedule schedule, int core, Map<String, Barrier> barriers) {
        this.launch = launch;
        this.tiling = footprint.tiling();
        this.cube = launch.cube(core);
        this.pipeline = new CubePipeline(cube, tiling.l0Buffers(), tiling.l0cBuffers(), tiling.unitFlag());
        this.core = core;
        this.schedule = schedule;
        this.barriers = barriers;
        this.startCycles = DataPath.startCycles(footprint.shape(), launch.chip());
        this.cubePrologue = start(cube);
    }

    /** The two vector cores. They take part in the launch only if they are asked for. */
    List<VectorCoreSetup> vectors() {
        while (vectors.size() < Chip.VECTOR_CORES_PER_CORE) {
            VectorCoreSetup vector = new VectorCoreSetup(launch.vector(core, vectors.size()), vectors.size());
            vector.beforeJobs(start(vector.core));
            vectors.add(vector);
        }
        return vectors;
    }

    /** The launch's barrier of this name. */
    Barrier barrier(String name, PipeKind from, int parties) {
        return barriers.computeIfAbsent(name, unseen -> launch.barrier(name, from, parties));
    }

    void beforeMainLoop(Instruction instruction) {
        cubePrologue = cubePrologue.then(Programs.of(instruction));
    }

    void afterMainLoop(Instruction instruction) {
        cubeEpilogue = cubeEpilogue.then(Programs.of(instruction));
    }

    /** Fixpipe takes a finished tile out of L0C, which ends the tile's span. */
    void drainTile(Code out, Instruction transfer) {
        pipeline.drain(out, transfer.closing());
    }

    /** The same, into a slot from which the vector cores take it. */
    void handOverTile(Code out, Slots handover, Instruction transfer) {
        handover.acquire(out);
        drainTile(out, transfer);
        handover.publish(out);
    }

    /** Gives every unit its program. */
    void run(Function<Iterator<Job>, Program> mainLoop) {
        boolean hasJobs = schedule.jobsOf(core).hasNext();
        if (hasJobs || !cubeEpilogue.equals(Programs.NONE)) {
            Program loop = hasJobs ? mainLoop.apply(jobsOf(cube)) : Programs.NONE;
            cube.run(cubePrologue.then(loop).then(cubeEpilogue));
        }
        vectors.forEach(vector -> vector.run(() -> jobsOf(vector.core)));
    }

    private Iterator<Job> jobsOf(Engine unit) {
        return JobRounds.of(schedule, core, tiling, unit);
    }

    private Program start(Engine engine) {
        return startCycles > 0 ? Programs.of(engine.scalar("start", startCycles)) : Programs.NONE;
    }
}
