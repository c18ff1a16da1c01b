package aicsim.bench;

import aicsim.input.Documents;
import aicsim.input.Names;
import aicsim.replay.Probes;
import aicsim.result.Result;
import aicsim.scenario.Overrides;
import aicsim.scenario.Scenario;
import aicsim.scenario.ScenarioReader;
import aicsim.serve.Policy;
import aicsim.study.Contention;
import aicsim.study.Parallel;
import aicsim.study.RateLimit;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;

/** Whole serving studies, each once in a new JVM, as a command runs them. */
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.SECONDS)
@Fork(
        value = 1,
        jvmArgsAppend = {"-XX:+UseSerialGC", "-Xmx256m"})
public class ServingBenchmark {
    @Benchmark
    public Result twoThousandRequests() {
        return Contention.study(scenario("serve.requests.count=2000"), Probes.NONE);
    }

    @Benchmark
    public Result aHundredThousandRequests() {
        return Contention.study(scenario("serve.requests.count=100000"), Probes.NONE);
    }

    @Benchmark
    public List<RateLimit> theHighestRateOfEachPolicy() {
        return Parallel.onAllProcessors()
                .map(
                        List.of(Policy.values()),
                        policy -> RateLimit.find(scenario("serve.policy=" + Names.of(policy)), 0.9));
    }

    private static Scenario scenario(String setting) {
        String text = Documents.resource(ServingBenchmark.class, "serving.yaml");
        return new ScenarioReader(Overrides.parse(List.of(setting)))
                .read(Documents.yaml("serving.yaml", text).asFields(), Path.of(""));
    }
}
