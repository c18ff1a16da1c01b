package aicsim.hardware.aicore;

import aicsim.core.pipe.Processor;
import aicsim.hardware.chip.Chip;
import java.util.List;

/** Something that runs a program: one of an AI Core's three cores, or a channel of a DMA engine, whose number is then {@code core}; on behalf of one stream. */
public record Unit(int stream, int core, Kind kind) {
    private static final List<Kind> KINDS = List.of(Kind.values());

    /** Which of them. */
    public enum Kind {
        CUBE,
        VECTOR0,
        VECTOR1,
        DMA
    }

    public static Unit of(Processor processor) {
        int id = (int) processor.id();
        int place = id / KINDS.size();
        return new Unit(place / Chip.MAX_CORES, place % Chip.MAX_CORES, KINDS.get(id % KINDS.size()));
    }

    public boolean has(PipeKind pipe) {
        return switch (kind) {
            case CUBE -> pipe.isOnCubeCore();
            case VECTOR0, VECTOR1 -> pipe.isOnVectorCore();
            case DMA -> pipe == PipeKind.DMA;
        };
    }

    /** As the vendor's profiler names it. */
    public String name() {
        return switch (kind) {
            case CUBE -> "core" + core + ".cubecore0";
            case VECTOR0 -> "core" + core + ".veccore0";
            case VECTOR1 -> "core" + core + ".veccore1";
            case DMA -> "dma" + stream + (core == 0 ? "" : ".channel" + core);
        };
    }

    /** A record's own takes Java tens of milliseconds to link, which every command would wait for. */
    @Override
    public int hashCode() {
        return (int) id();
    }

    long id() {
        return ((long) stream * Chip.MAX_CORES + core) * KINDS.size() + kind.ordinal();
    }
}
