package aicsim.study;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.Function;

/** A map on several threads whose results, and whose first failure, come in the order of the inputs. */
public record Parallel(int threads) {
    /** How far a thread may work ahead of an input that takes long. It bounds the memory. */
    private static final int AHEAD_PER_THREAD = 128;

    public static Parallel onAllProcessors() {
        return new Parallel(Runtime.getRuntime().availableProcessors());
    }

    /** Only {@code work} runs on other threads; the inputs are drawn, and the results taken, on the caller's. */
    public <T, R> void map(Iterator<T> inputs, Function<T, R> work, Consumer<R> results) {
        if (threads == 1) {
            inputs.forEachRemaining(input -> results.accept(work.apply(input)));
            return;
        }
        ExecutorService pool = Executors.newFixedThreadPool(threads, Parallel::daemon);
        Queue<CompletableFuture<R>> pending = new ArrayDeque<>();
        try {
            boolean more = true;
            while (more || !pending.isEmpty()) {
                if (more && pending.size() < threads * AHEAD_PER_THREAD) {
                    more = submitNext(inputs, work, pool, pending);
                } else {
                    results.accept(await(pending.remove()));
                }
            }
        } finally {
            pool.shutdownNow();
        }
    }

    public <T, R> List<R> map(List<T> inputs, Function<T, R> work) {
        List<R> results = new ArrayList<>(inputs.size());
        map(inputs.iterator(), work, results::add);
        return results;
    }

    private static <T, R> boolean submitNext(
            Iterator<T> inputs, Function<T, R> work, ExecutorService pool, Queue<CompletableFuture<R>> pending) {
        try {
            if (!inputs.hasNext()) {
                return false;
            }
            T input = inputs.next();
            return pending.add(CompletableFuture.supplyAsync(() -> work.apply(input), pool));
        } catch (RuntimeException e) {
            pending.add(CompletableFuture.failedFuture(e));
            return false;
        }
    }

    private static <R> R await(CompletableFuture<R> result) {
        try {
            return result.join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException failure ? failure : e;
        }
    }

    private static Thread daemon(Runnable task) {
        Thread thread = new Thread(task, "aicsim-worker");
        thread.setDaemon(true);
        return thread;
    }
}
