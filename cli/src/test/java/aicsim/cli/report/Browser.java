package aicsim.cli.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.interactions.WheelInput.ScrollOrigin;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;
import org.openqa.selenium.logging.LoggingPreferences;

/** Headless Chromium, found on the PATH with its driver. It waits for conditions, never for a time. */
final class Browser implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofMinutes(3);
    private static final Pattern DOCUMENT_REQUEST = Pattern.compile("\"documentURL\":\"file:.*?\"url\":\"(.*?)\"");

    /** Selenium warns when it has no DevTools classes for this browser, which we do not use. */
    private static final Logger SELENIUM = Logger.getLogger("org.openqa.selenium");

    private final ChromeDriver driver;

    private Browser(Path chromium, Path chromedriver) {
        SELENIUM.setLevel(Level.SEVERE);
        LoggingPreferences logs = new LoggingPreferences();
        logs.enable(LogType.BROWSER, Level.ALL);
        logs.enable(LogType.PERFORMANCE, Level.ALL);
        ChromeOptions options = new ChromeOptions()
                .setBinary(chromium.toFile())
                .addArguments(
                        "--headless",
                        "--disable-gpu",
                        "--disable-quic",
                        "--no-first-run",
                        "--disable-sync",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-dev-shm-usage",
                        "--disable-smooth-scrolling",
                        "--window-size=1280,1000");
        if (System.getProperty("user.name").equals("root")) {
            // Chromium does not start as root otherwise.
            options.addArguments("--no-sandbox");
        }
        options.setCapability(ChromeOptions.LOGGING_PREFS, logs);
        options.setScriptTimeout(PATIENCE).setImplicitWaitTimeout(PATIENCE);
        driver = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(chromedriver.toFile())
                        .withTimeout(PATIENCE)
                        .build(),
                options);
    }

    /** Skips the tests if there is no browser or, with {@code -Daicsim.requireBrowser=true}, fails them. */
    static Browser start() {
        Optional<Path> chromium = onPath("chromium");
        Optional<Path> chromedriver = onPath("chromedriver");
        if (chromium.isEmpty() || chromedriver.isEmpty()) {
            String lack = "the report's browser tests need chromium and chromedriver on the PATH";
            assertThat(Boolean.getBoolean("aicsim.requireBrowser"))
                    .withFailMessage(lack)
                    .isFalse();
            System.err.println("Skipped: " + lack);
            assumeTrue(false, lack);
        }
        return new Browser(chromium.orElseThrow(), chromedriver.orElseThrow());
    }

    private static Optional<Path> onPath(String program) {
        return Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1))
                .map(folder -> Path.of(folder, program))
                .filter(Files::isExecutable)
                .findFirst();
    }

    /** Opens a page and waits for its charts. It must request nothing but itself. */
    void open(Path page) {
        log(LogType.PERFORMANCE);
        driver.get(page.toUri().toString());
        awaitCharts();
        assertThat(requests()).containsExactly(page.toUri().toString());
    }

    /** Since the last call, the page has said nothing on the console and has requested nothing. */
    void assertQuiet() {
        assertThat(log(LogType.BROWSER)).isEmpty();
        assertThat(requests()).isEmpty();
    }

    /** Runs the body of a function in the page, in which {@code chart(description)} gives an ECharts instance. */
    Object run(String script, Object... arguments) {
        return driver.executeScript(
                "const chart = name => echarts.getInstanceByDom(document.querySelector(`[aria-label='${name}']`));"
                        + script,
                arguments);
    }

    double number(String expression) {
        return ((Number) run("return " + expression)).doubleValue();
    }

    List<String> texts(String expression) {
        return ((List<?>) run("return " + expression))
                .stream().map(String::valueOf).toList();
    }

    String text(String selector) {
        return driver.findElement(By.cssSelector(selector)).getDomProperty("textContent");
    }

    /** The descriptions of the charts that have coloured pixels; axes and their labels are grey. */
    List<String> paintedCharts() {
        return texts("""
                [...document.querySelectorAll('.chart')].filter(node => [...node.querySelectorAll('canvas')].some(canvas => {
                  if (canvas.width === 0) return false;
                  const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');
                  copy.drawImage(canvas, 0, 0);
                  const pixels = copy.getImageData(0, 40, canvas.width, canvas.height - 40).data;
                  let coloured = 0;
                  for (let at = 0; at < pixels.length; at += 4) {
                    if (pixels[at + 3] > 200 && Math.abs(pixels[at] - pixels[at + 2]) > 36) coloured++;
                  }
                  return coloured > 30;
                })).map(node => node.ariaLabel)""");
    }

    /** The text of the tooltips of the first and last points of every series of every chart. */
    List<String> tooltips() {
        return texts("""
                [...document.querySelectorAll('.chart')].flatMap(node => {
                  const view = echarts.getInstanceByDom(node);
                  return (view.getOption().series ?? []).flatMap((series, seriesIndex) =>
                    series.silent ? [] : [0, series.data.length - 1].map(dataIndex => {
                      view.dispatchAction({type: 'showTip', seriesIndex, dataIndex});
                      return node.querySelector('.tip')?.textContent ?? '';
                    }));
                })""");
    }

    void press(String button) {
        driver.findElement(By.xpath("//button[.='" + button + "']")).click();
    }

    void choose(String label, String option) {
        driver.findElement(By.xpath("//label[text()='" + label + "']//option[.='" + option + "']"))
                .click();
        awaitCharts();
    }

    void clickRow(String firstCell) {
        driver.findElement(By.xpath("//tr[@tabindex]/td[.='" + firstCell + "']"))
                .click();
    }

    /** Turns the wheel forwards with Ctrl held, a little below the middle of a chart. */
    void wheelIn(String chart) {
        WebElement node = driver.findElement(By.cssSelector("[aria-label='" + chart + "']"));
        new Actions(driver)
                .keyDown(Keys.CONTROL)
                .scrollFromOrigin(ScrollOrigin.fromElement(node, 0, 40), 0, -240)
                .keyUp(Keys.CONTROL)
                .perform();
    }

    void await(String condition) {
        driver.executeAsyncScript("const done = arguments[0]; (function check() { (" + condition
                + ") ? done() : setTimeout(check, 20); })();");
    }

    void prefer(String colourScheme) {
        driver.executeCdpCommand(
                "Emulation.setEmulatedMedia",
                Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", colourScheme))));
    }

    @Override
    public void close() {
        driver.quit();
    }

    /** A script that fails leaves the page unfinished, and says why on the console. */
    private void awaitCharts() {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        boolean isDrawn;
        do {
            isDrawn = Boolean.TRUE.equals(run("return document.body.ariaBusy === 'false'"));
            assertThat(log(LogType.BROWSER)).isEmpty();
            assertThat(deadline - System.nanoTime())
                    .as("patience for the charts")
                    .isPositive();
        } while (!isDrawn);
    }

    private List<String> requests() {
        return log(LogType.PERFORMANCE).stream()
                .filter(event -> event.contains("\"Network.requestWillBeSent\""))
                .map(DOCUMENT_REQUEST::matcher)
                .filter(Matcher::find)
                .map(request -> request.group(1))
                .toList();
    }

    private List<String> log(String type) {
        return driver.manage().logs().get(type).getAll().stream()
                .map(LogEntry::getMessage)
                .toList();
    }
}
