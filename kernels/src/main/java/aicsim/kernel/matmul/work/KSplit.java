package aicsim.kernel.matmul.work;

import java.util.Iterator;
import java.util.List;
import java.util.function.ToDoubleFunction;

/**
 * A list whose last {@code split} tiles are each cut into parts along K; the tiles before them fill whole rounds. A core
 * computes its first part one round early, so that adding up the parts overlaps its last whole tile.
 */
record KSplit(WorkList tiles, long split, int parts, int partLength, int cores) implements WorkList {
    @Override
    public long shares() {
        return whole() + partials();
    }

    @Override
    public Iterator<Job> share(long index) {
        long early = whole() == 0 ? 0 : Math.min(cores, partials());
        long place = index;
        if (index >= whole() && index < whole() + early) {
            place -= cores;
        } else if (index >= whole() - cores && index < whole() - cores + early) {
            place += cores;
        }
        return place < whole()
                ? tiles.share(place)
                : List.of(partial(place - whole())).iterator();
    }

    @Override
    public double sum(ToDoubleFunction<Job> cost) {
        double splitShare = (double) split / (double) tiles.shares();
        return tiles.sum(job -> (1 - splitShare) * cost.applyAsDouble(job)
                + splitShare
                        * ((parts - 1) * cost.applyAsDouble(part(job, 0)) + cost.applyAsDouble(part(job, parts - 1))));
    }

    long partials() {
        return split > COUNTLESS / parts ? COUNTLESS : split * parts;
    }

    private Job partial(long number) {
        return part(tiles.share(whole() + number / parts).next(), number);
    }

    private Job part(Job whole, long number) {
        int from = (int) (number % parts) * partLength;
        return new Job(whole.tile(), 1, from, Math.min(whole.kTo(), from + partLength), number);
    }

    private long whole() {
        return tiles.shares() - split;
    }
}
