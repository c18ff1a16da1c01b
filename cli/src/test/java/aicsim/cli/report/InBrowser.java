package aicsim.cli.report;

import static org.assertj.core.api.Assertions.assertThat;

import aicsim.cli.Cli;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext.Namespace;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Tests of pages. All share one browser, and each {@link Sample} is simulated once. */
abstract class InBrowser {
    static final String HOSTILE = "</script><img src=x onerror=alert(1)><!--";

    @TempDir
    Path folder;

    Browser browser;
    private Shared shared;

    /** Not before all, so that each test counts as skipped when there is no browser. */
    @RegisterExtension
    final BeforeEachCallback start = context -> {
        shared = context.getRoot().getStore(Namespace.GLOBAL).getOrComputeIfAbsent(Shared.class);
        browser = shared.browser();
    };

    @AfterEach
    void thePageStayedQuietAndGotNoElementFromAName() {
        if (browser != null) {
            browser.assertQuiet();
            assertThat(browser.number("document.images.length")).isZero();
        }
    }

    Cli open(Sample sample) {
        return open(sample, Browser.DESKTOP_PX);
    }

    Cli open(Sample sample, int width) {
        Path own = shared.folder.resolve(sample.name());
        Cli outcome = shared.outcomes.computeIfAbsent(sample, unseen -> {
            try {
                return report(own, sample.command(Files.createDirectories(own)));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
        browser.open(pageIn(own), width);
        return outcome;
    }

    Cli open(Object... arguments) {
        Cli outcome = report(folder, List.of(arguments));
        browser.open(pageIn(folder), Browser.DESKTOP_PX);
        return outcome;
    }

    Path write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }

    private static Cli report(Path folder, List<Object> command) {
        Cli outcome = Cli.run(Stream.concat(command.stream(), Stream.of("--report", pageIn(folder)))
                .toArray());
        assertThat(pageIn(folder)).as(outcome.err()).exists();
        return outcome;
    }

    private static Path pageIn(Path folder) {
        return folder.resolve("report.html");
    }

    /** JUnit makes it for the first test, and closes it after the last. */
    static final class Shared implements AutoCloseable {
        private final Path folder = Files.createTempDirectory("aicsim-pages");
        private final Map<Sample, Cli> outcomes = new EnumMap<>(Sample.class);
        private Browser browser;

        Shared() throws IOException {}

        Browser browser() throws IOException {
            if (browser == null) {
                browser = Browser.start(Files.createDirectories(folder.resolve("downloads")));
            }
            return browser;
        }

        @Override
        public void close() throws IOException {
            if (browser != null) {
                browser.close();
            }
            try (Stream<Path> files = Files.walk(folder)) {
                for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(file);
                }
            }
        }
    }
}
