package aicsim.cli;

import aicsim.cli.text.Text;
import aicsim.result.Decimals;
import aicsim.study.Parallel;
import aicsim.sweep.Case;
import aicsim.sweep.Sweep;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;

/** What {@code sweep --dry-run} says. It times a random sample of the cases for a few seconds, on one thread. */
final class SweepForecast {
    private static final int SAMPLE = 2000;
    private static final int SECONDS = 3;

    private record Trial(double seconds, Optional<String> failure) {}

    private SweepForecast() {}

    static String of(Sweep sweep, int threads) {
        List<Trial> trials = trials(sweep);
        String count = Text.count(sweep.count(), "case") + "\n";
        if (trials.isEmpty()) {
            return count + "No estimate: the first case sampled takes more than " + SECONDS + " s\n";
        }
        // The first half runs while Java is still compiling.
        double each = trials.subList(trials.size() / 2, trials.size()).stream()
                .mapToDouble(Trial::seconds)
                .average()
                .orElseThrow();
        long working = Math.min(
                sweep.count(), Math.min(threads, Parallel.onAllProcessors().threads()));
        List<String> failures =
                trials.stream().flatMap(trial -> trial.failure().stream()).toList();
        return count + "About " + duration(each * (double) sweep.count() / (double) working) + " on "
                + Text.count(working, "thread") + ", at " + Decimals.fixed(each * 1e3, 2) + " ms a case in a sample of "
                + trials.size() + "\n"
                + (failures.isEmpty()
                        ? ""
                        : failures.size() + " of the sample failed, such as " + Text.printable(failures.get(0)) + "\n");
    }

    /** On a thread of their own, so that a single long case cannot hold up the answer. */
    private static List<Trial> trials(Sweep sweep) {
        List<Case> sample = sweep.sample(SAMPLE);
        List<Trial> trials = new CopyOnWriteArrayList<>();
        Thread timer = new Thread(() -> {
            for (int i = 0; i < sample.size() && !Thread.currentThread().isInterrupted(); i++) {
                long start = System.nanoTime();
                Optional<String> failure = sweep.run(sample.get(i)).failure();
                trials.add(new Trial((double) (System.nanoTime() - start) / 1e9, failure));
            }
        });
        timer.setDaemon(true);
        timer.start();
        try {
            TimeUnit.SECONDS.timedJoin(timer, SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        timer.interrupt();
        return List.copyOf(trials);
    }

    private static String duration(double seconds) {
        if (seconds < 120) {
            return Decimals.fixed(Math.ceil(seconds), 0) + " s";
        }
        return seconds < 7200 ? Decimals.fixed(seconds / 60, 0) + " min" : Decimals.fixed(seconds / 3600, 1) + " h";
    }
}
