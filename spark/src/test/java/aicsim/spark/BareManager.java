package aicsim.spark;

import org.apache.spark.SparkContext;
import org.apache.spark.scheduler.ExternalClusterManager;
import org.apache.spark.scheduler.SchedulerBackend;
import org.apache.spark.scheduler.TaskScheduler;
import org.apache.spark.scheduler.TaskSchedulerImpl;
import org.apache.spark.scheduler.cluster.CoarseGrainedSchedulerBackend;

/**
 * A cluster manager that starts nothing: the driver takes whichever executors call in. It stands in for Spark's master
 * and workers, which always serve web pages, and leaves the executors' processes in the hands of the test.
 */
public final class BareManager implements ExternalClusterManager {
    /** Spark-submit knows masters by their first word. */
    static final String URL = "local-bare";

    @Override
    public boolean canCreate(String url) {
        return url.equals(URL);
    }

    @Override
    public TaskScheduler createTaskScheduler(SparkContext spark, String url) {
        return new TaskSchedulerImpl(spark);
    }

    @Override
    public SchedulerBackend createSchedulerBackend(SparkContext spark, String url, TaskScheduler scheduler) {
        return new CoarseGrainedSchedulerBackend(
                (TaskSchedulerImpl) scheduler, spark.env().rpcEnv());
    }

    @Override
    public void initialize(TaskScheduler scheduler, SchedulerBackend backend) {
        ((TaskSchedulerImpl) scheduler).initialize(backend);
    }
}
