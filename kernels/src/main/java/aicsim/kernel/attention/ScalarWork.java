package aicsim.kernel.attention;

import static aicsim.hardware.chip.AttentionConstants.DECODE_STEP_CYCLES;
import static aicsim.hardware.chip.AttentionConstants.LATENT_STEP_CYCLES;
import static aicsim.hardware.chip.AttentionConstants.MASK_CYCLES;
import static aicsim.hardware.chip.AttentionConstants.PAGE_CYCLES;
import static aicsim.hardware.chip.AttentionConstants.START_CYCLES;
import static aicsim.hardware.chip.AttentionConstants.STEP_CYCLES;
import static aicsim.hardware.chip.AttentionConstants.TASK_CYCLES;

import aicsim.core.pipe.Code;
import aicsim.core.pipe.Program;
import aicsim.hardware.Ints;
import aicsim.hardware.aicore.Engine;
import aicsim.hardware.chip.Chip;
import aicsim.hardware.chip.Constant;
import aicsim.kernel.emit.Programs;

/**
 * What a core's scalar unit does besides issuing. A tuned kernel has all of it worked out beforehand, except where the
 * pages of its cache lie. Work that takes no time is not emitted.
 */
record ScalarWork(Engine core, Chip chip, AttentionTiling tiling) {
    Program start() {
        return Programs.once(out -> add(out, "start", inLibrary(START_CYCLES)));
    }

    /** The three cores run the same loop, so each works out for itself where a task and a mask lie. */
    void beginBlock(Code out, KeyBlock block) {
        if (block.first()) {
            add(out, "begin task", inLibrary(TASK_CYCLES));
        }
        if (block.isMasked()) {
            add(out, "place mask", block.tile().rows() * inLibrary(MASK_CYCLES));
        }
    }

    void prepareSteps(Code out, Variant variant, int steps) {
        double each =
                switch (variant) {
                    case PREFILL -> inLibrary(STEP_CYCLES);
                    case LATENT -> inLibrary(LATENT_STEP_CYCLES);
                    case DECODE -> inLibrary(DECODE_STEP_CYCLES);
                };
        add(out, "prepare MMADs", steps * each);
    }

    /** Before a load of so many tokens from the cache. */
    void findPages(Code out, int tokens) {
        int pageTokens = tiling.shape().pageTokens();
        if (pageTokens > 0) {
            add(out, "find pages", Ints.ceilDiv(tokens, pageTokens) * chip.get(PAGE_CYCLES));
        }
    }

    private double inLibrary(Constant cycles) {
        return tiling.isLibrary() ? chip.get(cycles) : 0;
    }

    private void add(Code out, String name, double cycles) {
        if (cycles > 0) {
            out.add(core.scalar(name, cycles));
        }
    }
}
