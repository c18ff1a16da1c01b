package aicsim.replay.skip;

import static java.util.Objects.requireNonNull;

import aicsim.hardware.aicore.Rounds;
import aicsim.hardware.aicore.Unit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Gives a kernel's loops their orders. Whenever all have measured a window, they skip or they measure another. */
final class Skipper implements Rounds.Source {
    /** The first window has at least so many rounds, this share of the work, and so many instructions. */
    private static final int WINDOW_ROUNDS = 2;

    private static final double WINDOW_SHARE = 1.0 / 2048;
    private static final double WINDOW_INSTRUCTIONS = 20_000;

    /** A warm-up may be so many windows long, if that replaces all that L2 holds. */
    private static final int LONGEST_WARM_UP = 2;

    /** Rounds that pass between a window's end and the gap, and that must be left for a loop's end. */
    private static final int SPARE_ROUNDS = 2;

    /** Fetches count as over at this share of their highest rate. */
    private static final double LAST_FETCHES = 0.1;

    final GapCosts gapCosts = new GapCosts();

    private final UnitRounds.Surroundings surroundings;
    private final double instructions;
    private final double l2Bytes;
    private final Supplier<Rehearsal> rehearsal;
    private final Map<Integer, Crew> crews = new LinkedHashMap<>();
    private final Map<Unit, UnitRounds> firstLoops = new HashMap<>();
    private final List<UnitRounds> loops = new ArrayList<>();
    private Forecast forecast = new Forecast(0, 0);
    private int measuring;
    private int phasesAtOrder;
    private int yetToReach;
    private GapCosts.@Nullable Gap planned;
    private double mostHbmBytesPerWork;
    private double gapWork;
    private double work;
    private long rounds;
    private boolean awaitsFirstRound;
    private boolean fitsL2;

    /** @param instructions about how many the kernel has */
    Skipper(UnitRounds.Surroundings surroundings, double instructions, double l2Bytes, Supplier<Rehearsal> rehearsal) {
        this.surroundings = surroundings;
        this.instructions = instructions;
        this.l2Bytes = l2Bytes;
        this.rehearsal = rehearsal;
    }

    @Override
    public Rounds of(Unit unit, int team, DoubleSupplier total) {
        Crew crew = crews.computeIfAbsent(team, unseen -> new Crew());
        UnitRounds loop = new UnitRounds(unit, total.getAsDouble(), crew, surroundings);
        crew.loops.add(loop);
        loops.add(loop);
        firstLoops.putIfAbsent(unit, loop);
        return loop;
    }

    /** All loops are there. Their operands have so many bytes. */
    void begin(double bytesToRead) {
        fitsL2 = bytesToRead <= l2Bytes;
        awaitsFirstRound = true;
    }

    int crews() {
        return crews.size();
    }

    boolean hasLoops() {
        return !loops.isEmpty();
    }

    @Nullable
    UnitRounds loopOf(Unit unit) {
        return firstLoops.get(unit);
    }

    boolean isUnsettled() {
        return forecast.hasMissed();
    }

    /** Closes the last check, and gives the error of them all. */
    double finish() {
        endStretch();
        return forecast.error();
    }

    double picosPerWork() {
        return gapWork == 0 ? 0 : gapCosts.picos() / gapWork;
    }

    /** Takes note of a simulated round. The first orders wait for it, since they depend on its size. */
    void roundBegins(double roundWork) {
        work += roundWork;
        rounds++;
        if (awaitsFirstRound) {
            awaitsFirstRound = false;
            double total =
                    loops.stream().mapToDouble(UnitRounds::workLeft).max().orElseThrow();
            forecast = new Forecast(total, total * Math.max(WINDOW_SHARE, WINDOW_INSTRUCTIONS / instructions));
            order(false, window() / 2);
        }
    }

    /** A loop is done with its window. */
    void measured() {
        if (--measuring > 0) {
            return;
        }
        Sample seen = collect();
        if (seen.isEmpty() || phasesLeft() < phasesAtOrder) {
            // The rounds have changed, or the cores that are left have more of the chip, so the rate is learned afresh.
            if (forecast.stretch().isEmpty() && !seen.isEmpty()) {
                forecast.confirms(seen, window(), false);
            }
            endStretch();
            order(false, 0);
            return;
        }
        // Where a short warm-up replaces all that L2 holds, nothing in it remembers the gap.
        double turnover = l2Bytes / (seen.hbmBytesPerWork() * liveCrews().size());
        boolean forgets = turnover <= LONGEST_WARM_UP * window();
        double warmUp = forgets ? Math.max(turnover, window() / 2) : window() / 2;
        double gap = 0;
        if (!isCold(seen) && forecast.confirms(seen, window(), forgets)) {
            double cost = warmUp + window() + SPARE_ROUNDS * round();
            gap = round() * Math.floor(forecast.nextGap(room() - cost, cost) / round());
        }
        if (gap > 0) {
            plan(gap, forgets);
        }
        order(gap > 0, gap > 0 ? warmUp : 0);
    }

    /**
     * Whether the kernel is still fetching what will stay in L2. Cores that wait for the same fetches keep in step, and
     * they may settle to another rate once those stop.
     */
    private boolean isCold(Sample seen) {
        mostHbmBytesPerWork = Math.max(mostHbmBytesPerWork, seen.hbmBytesPerWork());
        return fitsL2
                && gapWork == 0
                && seen.hbmBytesPerWork() > LAST_FETCHES * mostHbmBytesPerWork
                && forecast.canAfford(work / loops.size());
    }

    private void endStretch() {
        gapCosts.settle(forecast.stretch());
        forecast.endStretch();
    }

    private double round() {
        return work / (double) rounds;
    }

    private double window() {
        return Math.max(forecast.window(), WINDOW_ROUNDS * round());
    }

    private Sample collect() {
        List<Crew> measured = crews.values().stream()
                .filter(crew -> !crew.lead().window.isEmpty())
                .toList();
        Sample all = Sample.of(measured.stream().map(crew -> crew.lead().window).toList());
        measured.forEach(
                crew -> crew.noteSpeed(all.picosPerWork() / crew.lead().window.picosPerWork()));
        measured.forEach(crew -> crew.updateSpeed(measured));
        if (planned != null) {
            gapCosts.warmedUp(Sample.of(
                    measured.stream().map(crew -> crew.lead().approach).toList()));
            planned = null;
        }
        loops.forEach(loop -> loop.window = Sample.EMPTY);
        return all;
    }

    private int phasesLeft() {
        return crews.values().stream()
                .mapToInt(crew -> crew.lead().phasesLeft())
                .sum();
    }

    private List<Crew> liveCrews() {
        return crews.values().stream().filter(crew -> !crew.lead().hasEnded()).toList();
    }

    /** No gap goes past the end of a core, since the others then have more of the chip. */
    private double room() {
        return liveCrews().stream()
                .mapToDouble(crew -> (crew.workLeft() + crew.lead().skipped) / crew.speed() - gapWork)
                .min()
                .orElse(0);
    }

    /** A core that is a round behind the first runs that round too, since the two may share its data. */
    private void plan(double gap, boolean forgets) {
        List<Crew> live = liveCrews();
        double first = live.stream().mapToDouble(Crew::ran).max().orElseThrow();
        double before = live.stream().mapToDouble(crew -> crew.quota).sum();
        gapWork += gap;
        crews.values()
                .forEach(crew -> crew.planGap(gapWork, Math.min(Math.max(first, crew.ran()), crew.ran() + round())));
        double ofAll = live.stream().mapToDouble(crew -> crew.quota).sum() - before;
        planned = new GapCosts.Gap(gap, ofAll / gap, forecast.stretch(), forgets);
        yetToReach = (live.size() + 1) / 2;
        gapCosts.settle(forecast.stretch());
        forecast.skip(gap);
    }

    /** A core has come to the gap. Says whether the gap now begins, which it does when half of them have. */
    boolean reachedGap() {
        return --yetToReach == 0;
    }

    /** Projects the gap that begins. */
    void skip() {
        GapCosts.Gap gap = requireNonNull(planned);
        gapCosts.add(gap);
        if (!gap.projectsTraffic()) {
            long turns = Math.round(gap.work() / round());
            gapCosts.count(gap, rehearsal.get().play(unit -> requireNonNull(loopOf(unit)).crew, turns));
        }
    }

    private void order(boolean isGap, double warmUp) {
        phasesAtOrder = phasesLeft();
        for (UnitRounds loop : loops) {
            if (!loop.hasEnded()) {
                loop.order(isGap, warmUp, window());
                measuring++;
            }
        }
    }
}
