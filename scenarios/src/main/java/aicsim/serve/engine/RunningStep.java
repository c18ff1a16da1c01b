package aicsim.serve.engine;

import aicsim.core.Picos;
import aicsim.hardware.chip.Limit;
import aicsim.hardware.memory.Resource;
import aicsim.llm.Batch;
import aicsim.llm.Lengths;
import aicsim.replay.PathFinder;
import aicsim.result.TimeUse;
import aicsim.serve.Host;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;

/** A step under way in a lane: the host prepares it, and then the device runs it while the host launches its kernels. */
final class RunningStep {
    final List<Turn> turns;
    final Batch batch;
    final long start;
    final double alonePicos;

    /** The least time that the device can take, for want of kernels. */
    private final long launchPicos;

    /** What the decodes in it would have taken by themselves. */
    private final double decodePicos;

    private final long promptTokens;
    private final Map<Limit, Double> causesUs;
    private final double[] contention = new double[TimeUse.ALL.size()];
    private Rivalry.Harm harm = Rivalry.Harm.NONE;
    private double workLeft;
    private long since;
    private long deviceStart;
    private long deviceEnd;

    RunningStep(List<Turn> turns, int lane, Host host, Device device, long now) {
        this.turns = turns;
        this.start = now;
        Lengths decodes = sequences(turns, true);
        Lengths prompts = sequences(turns, false);
        this.promptTokens = prompts.tokens();
        int tokens = decodes.count() + (int) promptTokens;
        this.batch = new Batch(host.padded(tokens), turns.size(), decodes, prompts);
        StepTimes.Cost cost = device.cost(lane, batch, true);
        this.alonePicos = cost.picos();
        this.causesUs = cost.causesUs();
        this.launchPicos = host.replays(tokens) ? 0 : cost.launches() * host.kernelPicos();
        if (promptTokens == 0 || decodes.count() == 0) {
            this.decodePicos = promptTokens == 0 ? alonePicos : 0;
        } else {
            Batch only = new Batch(host.padded(decodes.count()), decodes.count(), decodes, Lengths.NONE);
            this.decodePicos =
                    Math.min(alonePicos, device.cost(lane, only, false).picos());
        }
    }

    private static Lengths sequences(List<Turn> turns, boolean isDecode) {
        IntList queries = new IntArrayList(isDecode ? turns.size() : 0);
        IntList contexts = new IntArrayList(isDecode ? turns.size() : 0);
        for (Turn turn : turns) {
            if (turn.isDecode() == isDecode) {
                queries.add(turn.tokens());
                contexts.add(turn.context());
            }
        }
        return Lengths.of(queries, contexts);
    }

    void reachDevice(long now) {
        deviceStart = now;
        since = now;
        workLeft = alonePicos;
    }

    /** From now on it suffers this. Says when the device will then be done. */
    long suffer(Rivalry.Harm next, long now) {
        double passed = (double) (now - since);
        double done = passed / harm.slowdown();
        workLeft -= done;
        harm.causes().forEach((use, share) -> contention[use.ordinal()] += share * (passed - done));
        harm = next;
        since = now;
        return now + Math.round(Math.max(0, workLeft) * next.slowdown());
    }

    /** When the step ends, if the device is done now. */
    long leaveDevice(long now) {
        suffer(Rivalry.Harm.NONE, now);
        deviceEnd = now;
        return Math.max(now, deviceStart + launchPicos);
    }

    /** What the whole step's time went to. The other lane slows it through a link, or through misses, which are HBM's. */
    Map<Limit, Long> causes(long end) {
        Map<Limit, Double> weights = new EnumMap<>(causesUs);
        for (Resource resource : EnumSet.complementOf(EnumSet.of(Resource.CORES))) {
            double picos = contention[TimeUse.valueOf(resource.name()).ordinal()];
            Limit link = resource == Resource.L2_CONTENTS ? Limit.HBM : Limit.valueOf(resource.name());
            weights.merge(link, Picos.toMicros(Math.max(0, picos)), Double::sum);
        }
        Map<Limit, Long> picos = PathFinder.spread(weights, deviceEnd - deviceStart);
        picos.put(Limit.HOST, end - start - (deviceEnd - deviceStart));
        return picos;
    }

    /**
     * How a turn spent the step, by {@link TimeUse}. Prompts are charged by their tokens for what they add to the decodes,
     * and the host with whatever the device does not explain.
     */
    long[] spentBy(Turn turn, long end) {
        long[] spent = new long[contention.length];
        Arrays.setAll(spent, use -> (long) contention[use]);
        double others = turn.isDecode() ? 1 : 1 - (double) turn.tokens() / (double) promptTokens;
        long device = Math.round(alonePicos);
        spent[TimeUse.OTHERS_PREFILL.ordinal()] = (long) (others * (alonePicos - decodePicos));
        spent[TimeUse.OWN.ordinal()] = device - spent[TimeUse.OTHERS_PREFILL.ordinal()];
        long rest = end - start - Arrays.stream(spent).sum();
        spent[rest < 0 ? TimeUse.OWN.ordinal() : TimeUse.HOST.ordinal()] += rest;
        return spent;
    }
}
