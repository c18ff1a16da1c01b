package aicsim.spark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.launcher.JavaModuleOptions;

/** A driver that runs the built jar, and its executors: each a process in a folder of its own, all on loopback. */
final class Cluster implements AutoCloseable {
    private static final String HOST = "127.0.0.1";
    private static final int PATIENCE_MINUTES = 10;

    /** These have to come from the submitted jar. */
    private static final Pattern NOT_SPARK = Pattern.compile("classes|(aicsim|dsol|dj|fastutil|univocity|picocli).*");

    private final Path home;
    private final Process driver;
    private final BufferedReader output;
    private final StringBuilder log = new StringBuilder();
    private final List<Process> executors = new ArrayList<>();

    /** Submits the jar, with these arguments. */
    Cluster(Path home, String... arguments) throws IOException {
        this.home = home;
        List<String> submit =
                new ArrayList<>(List.of("org.apache.spark.deploy.SparkSubmit", "--master", BareManager.URL));
        Stream.of("driver.host=" + HOST, "driver.bindAddress=" + HOST, "ui.enabled=false", "local.dir=" + home)
                .forEach(setting -> submit.addAll(List.of("--conf", "spark." + setting)));
        submit.add(System.getProperty("aicsim.spark.jar"));
        submit.addAll(List.of(arguments));
        driver = java("driver", submit).start();
        output = driver.inputReader(UTF_8);
        CompletableFuture.delayedExecutor(PATIENCE_MINUTES, TimeUnit.MINUTES).execute(this::close);
    }

    /** Starts them once the driver has tasks to give. An executor's id is its place in the list. */
    List<Process> startExecutors(int count) throws IOException {
        String port = await("service 'sparkDriver' on port (\\d+)");
        await("(Adding task set)");
        for (int id = 0; id < count; id++) {
            String command = "org.apache.spark.executor.CoarseGrainedExecutorBackend --app-id test --cores 1"
                    + " --driver-url spark://CoarseGrainedScheduler@" + HOST + ":" + port
                    + " --hostname " + HOST + " --executor-id " + id;
            executors.add(java("executor-" + id, List.of(command.split(" ", -1)))
                    .redirectOutput(home.resolve("executor-" + id + ".log").toFile())
                    .start());
        }
        return List.copyOf(executors);
    }

    /** Reads the driver's log up to a line that matches, and returns the pattern's group. */
    String await(String regex) throws IOException {
        Pattern pattern = Pattern.compile(regex);
        for (String line = output.readLine(); line != null; line = output.readLine()) {
            log.append(line).append('\n');
            Matcher match = pattern.matcher(line);
            if (match.find()) {
                return match.group(1);
            }
        }
        throw new AssertionError("the driver ended without a line like " + regex + ":\n" + log);
    }

    /** Waits for the driver to end, and returns its exit status. */
    int finish() throws InterruptedException {
        output.lines().forEach(line -> log.append(line).append('\n'));
        return driver.waitFor();
    }

    /** What has been read of the driver's output. */
    String log() {
        return log.toString();
    }

    @Override
    public void close() {
        Stream.concat(Stream.of(driver), executors.stream())
                .forEach(process -> process.destroyForcibly().onExit().join());
    }

    private ProcessBuilder java(String name, List<String> arguments) throws IOException {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(List.of(JavaModuleOptions.defaultModuleOptionArray()));
        // The processes are short-lived, and share few cores.
        command.addAll(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xmx600m", "-cp", sparkClassPath()));
        command.addAll(arguments);
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(Files.createDirectories(home.resolve(name)).toFile())
                .redirectErrorStream(true);
        builder.environment().putAll(Map.of("SPARK_LOCAL_IP", HOST, "SPARK_LOCAL_HOSTNAME", HOST));
        return builder;
    }

    private static String sparkClassPath() {
        return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                .filter(entry -> !NOT_SPARK.matcher(new File(entry).getName()).matches())
                .collect(Collectors.joining(File.pathSeparator));
    }
}
