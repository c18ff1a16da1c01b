package aicsim.serve.engine;

import aicsim.llm.Batch;
import aicsim.llm.Layer;
import aicsim.llm.Lengths;
import aicsim.llm.Rank;
import java.util.List;

/**
 * The parts of a step, each of which depends on little of the batch, and so recurs. A sampled run lets a part stand for others
 * of its class, in proportion to their sizes.
 */
enum StepPart {
    /** The decoder layers without their attention. */
    LAYERS {
        @Override
        Batch essence(Batch batch) {
            return new Batch(batch.tokens(), 1, Lengths.NONE, Lengths.NONE);
        }

        /** Classes end where tiles do. A power of two, such as a full step, is a class of its own. */
        @Override
        long sizeClass(Batch batch) {
            return pack(bin((double) batch.tokens(), 4), Long.bitCount(batch.tokens()) == 1 ? 1 : 0, 0);
        }

        @Override
        double size(Batch batch) {
            return (double) batch.tokens() + 2 * FREE_ROWS;
        }

        @Override
        List<Layer> layers(Rank rank) {
            return rank.decoderLayers();
        }
    },
    DECODE_ATTENTION {
        @Override
        Batch essence(Batch batch) {
            return new Batch(batch.decodes().count(), 1, batch.decodes(), Lengths.NONE);
        }

        @Override
        long sizeClass(Batch batch) {
            Lengths all = batch.decodes();
            return pack(bin(all.count(), 2), bin(all.scores() / all.count(), 1), bin(all.longest(), 2));
        }

        /** One sequence stays on few cores, so the longest counts again. */
        @Override
        double size(Batch batch) {
            Lengths all = batch.decodes();
            return all.scores() + FREE_ROWS * all.count() + 8.0 * all.longest();
        }
    },
    PROMPT_ATTENTION {
        @Override
        Batch essence(Batch batch) {
            return new Batch(batch.prompts().tokens(), 1, Lengths.NONE, batch.prompts());
        }

        @Override
        long sizeClass(Batch batch) {
            return pack(bin(size(batch), 2), bin((double) batch.tokens(), 1), 0);
        }

        @Override
        double size(Batch batch) {
            return batch.prompts().scores() + FREE_ROWS * (batch.prompts().longest() + FREE_ROWS);
        }
    },
    /** With the embedding. */
    HEAD {
        @Override
        Batch essence(Batch batch) {
            return new Batch(batch.tokens(), batch.sampled(), Lengths.NONE, Lengths.NONE);
        }

        @Override
        long sizeClass(Batch batch) {
            return pack(bin(batch.sampled() + 16, 1), bin((double) batch.tokens() + FREE_ROWS / 4, 1), 0);
        }

        @Override
        double size(Batch batch) {
            return batch.sampled() + FREE_ROWS;
        }

        @Override
        List<Layer> layers(Rank rank) {
            return List.of(rank.outputHead());
        }
    };

    static final List<StepPart> ALL = List.of(values());

    /** Work costs something however few its rows. Sizes only compare parts of one class, so this need not be exact. */
    private static final double FREE_ROWS = 256;

    /** All of a batch that the part depends on; it has no tokens if the step lacks the part. */
    abstract Batch essence(Batch batch);

    /** Of an essence, like its size. */
    abstract long sizeClass(Batch batch);

    abstract double size(Batch batch);

    /** Of a rank that has the essence to do. */
    List<Layer> layers(Rank rank) {
        return rank.attentionLayers();
    }

    /** On a scale that has so many bins for each doubling, which end at the powers of two. */
    static long bin(double amount, int perDoubling) {
        double below = Math.nextDown(Math.max(1, amount));
        int exponent = Math.getExponent(below);
        return (exponent + 1L) * perDoubling + (long) ((Math.scalb(below, -exponent) - 1) * perDoubling);
    }

    static long pack(long first, long second, long third) {
        return (first << 32) | (second << 16) | third;
    }
}
