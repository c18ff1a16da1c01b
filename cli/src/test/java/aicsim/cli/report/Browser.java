package aicsim.cli.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import aicsim.input.Names;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardWatchEventKinds;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.Platform;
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
    static final int DESKTOP_PX = 1280;
    static final int PHONE_PX = 400;

    /** For scripts: an ECharts instance by its description, and the texts of a table's cells by its section's title. */
    private static final String HELPERS = """
            const plot = name => document.querySelector(`.chart[aria-label='${name}']`);
            const chart = name => echarts.getInstanceByDom(plot(name));
            const shown = selector => [...document.querySelectorAll(selector)].filter(node => node.checkVisibility());
            const cells = title => [...shown('h2').find(h2 => h2.textContent === title).closest('section').querySelectorAll('tr')]
              .map(row => [...row.cells].map(cell => cell.textContent));
            """;

    private static final Duration PATIENCE = Duration.ofMinutes(3);
    private static final Pattern DOCUMENT_REQUEST = Pattern.compile("\"documentURL\":\"file:.*?\"url\":\"(.*?)\"");

    /** Selenium warns when it has no DevTools classes for this browser, which we do not use. */
    private static final Logger SELENIUM = Logger.getLogger("org.openqa.selenium");

    private final ChromeDriver driver;
    private final Path downloads;

    private Browser(Path chromium, Path chromedriver, Path downloads) {
        this.downloads = downloads;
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
                        // One process for all pages, which then share the code compiled from ECharts.
                        "--disable-features=BackForwardCache,RenderDocument,SpareRendererForSitePerProcess,WebUIOmniboxPopup,WebUIOmniboxAimPopup",
                        "--disable-site-isolation-trials",
                        "--renderer-process-limit=1",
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
        driver.executeCdpCommand(
                "Browser.setDownloadBehavior", Map.of("behavior", "allow", "downloadPath", downloads.toString()));
    }

    /** Skips the tests if there is no browser or, with {@code -Daicsim.requireBrowser=true}, fails them. */
    static Browser start(Path downloads) {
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
        return new Browser(chromium.orElseThrow(), chromedriver.orElseThrow(), downloads);
    }

    private static Optional<Path> onPath(String program) {
        return Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1))
                .map(folder -> Path.of(folder, program))
                .filter(Files::isExecutable)
                .findFirst();
    }

    /** Opens a page on a light screen and waits for its charts. It must request nothing but itself. */
    void open(Path page, int width) {
        // Otherwise the last page would be drawn anew for the new screen.
        run("document.body.replaceChildren()");
        emulate("screen", "light");
        setWidth(width);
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

    /** Runs the body of a function in the page, with the {@link #HELPERS}. */
    Object run(String script, Object... arguments) {
        return driver.executeScript(HELPERS + script, arguments);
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
                shown('.chart').filter(node => [...node.querySelectorAll('canvas')].some(canvas => {
                  if (canvas.width === 0) return false;
                  const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');
                  copy.drawImage(canvas, 0, 0);
                  const pixels = copy.getImageData(0, 40, canvas.width, canvas.height - 40).data;
                  let coloured = 0;
                  for (let at = 0; at < pixels.length; at += 4) {
                    const [red, green, blue] = [pixels[at], pixels[at + 1], pixels[at + 2]];
                    if (pixels[at + 3] > 200 && Math.max(red, green, blue) - Math.min(red, green, blue) > 36) coloured++;
                  }
                  return coloured > 30;
                })).map(node => node.ariaLabel)""");
    }

    /** The text of the tooltips of the first and last points of every series of every chart. */
    List<String> tooltips() {
        return texts("""
                shown('.chart').flatMap(node => {
                  const view = echarts.getInstanceByDom(node);
                  return (view.getOption().series ?? []).flatMap((series, seriesIndex) =>
                    series.silent ? [] : [0, series.data.length - 1].map(dataIndex => {
                      view.dispatchAction({type: 'showTip', seriesIndex, dataIndex});
                      return node.querySelector('.tip')?.textContent ?? '';
                    }));
                })""");
    }

    /** All that is written on a chart. */
    List<String> textsIn(String chart) {
        return texts("chart('%s').getZr().storage.getDisplayList(true).flatMap(shape => shape.style.text ?? [])"
                .formatted(chart));
    }

    /** What a screen reader is told of the chart that has the focus. */
    String said() {
        return text("figure:focus-within .unseen");
    }

    /** A column of the table in a section, by its title. */
    List<String> column(String section, String title) {
        return texts(
                "(([head, ...rows]) => rows.map(row => row[head.indexOf('%s')] ?? 'no column among ' + head))(cells('%s'))"
                        .formatted(title, section));
    }

    /** Types into whatever has the focus. */
    void type(CharSequence... keys) {
        new Actions(driver).sendKeys(keys).perform();
    }

    /** Presses the Copy button of a line, and gives what Ctrl + V then pastes. */
    String copy(String name) {
        driver.findElement(By.cssSelector("button[title='Copy " + name + "']")).sendKeys(Keys.ENTER);
        await("document.activeElement.textContent === 'Copied'");
        WebElement field = (WebElement) run("return document.body.appendChild(document.createElement('textarea'))");
        field.sendKeys(Keys.chord(Platform.getCurrent().is(Platform.MAC) ? Keys.COMMAND : Keys.CONTROL, "v"));
        return String.valueOf(run("arguments[0].remove(); return arguments[0].value", field));
    }

    void typeWithShift(CharSequence key) {
        new Actions(driver).keyDown(Keys.SHIFT).sendKeys(key).keyUp(Keys.SHIFT).perform();
    }

    /** Presses the mouse at a point of a chart, which a script gives as [x, y], and lets go so much further right. */
    void drag(String chart, String point, int pixels) {
        List<Integer> start = texts("""
                (node => (node.scrollIntoView({block: 'center'}), (box => [box.x, box.y])(node.getBoundingClientRect())))(plot('%s'))
                  .map((corner, at) => Math.round(corner + (%s)[at]))""".formatted(chart, point)).stream()
                .map(Integer::valueOf)
                .toList();
        new Actions(driver, Duration.ZERO)
                .moveToLocation(start.get(0), start.get(1))
                .clickAndHold()
                .moveToLocation(start.get(0) + pixels, start.get(1))
                .release()
                .perform();
    }

    /** Presses the first button of that name at or after the title of a section, and gives the file that it saves. */
    byte[] save(String section, String format) throws IOException {
        try (WatchService watcher = downloads.getFileSystem().newWatchService()) {
            downloads.register(watcher, StandardWatchEventKinds.ENTRY_CREATE, StandardWatchEventKinds.ENTRY_MODIFY);
            driver.findElement(By.xpath("//section[starts-with(., '" + section + "')]//button[.='" + format + "']"))
                    .sendKeys(Keys.ENTER);
            while (true) {
                // The browser gives the file its name once it is whole.
                for (File file : downloads.toFile().listFiles()) {
                    if (file.getName().endsWith("." + Names.lower(format)) && file.length() > 0) {
                        byte[] contents = Files.readAllBytes(file.toPath());
                        Files.delete(file.toPath());
                        return contents;
                    }
                }
                WatchKey change = watcher.poll(PATIENCE.toSeconds(), TimeUnit.SECONDS);
                assertThat(change).as("a saved file").isNotNull();
                change.pollEvents();
                change.reset();
            }
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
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
        WebElement node = driver.findElement(By.cssSelector(".chart[aria-label='" + chart + "']"));
        new Actions(driver)
                .keyDown(Keys.CONTROL)
                .scrollFromOrigin(ScrollOrigin.fromElement(node, 0, 40), 0, -240)
                .keyUp(Keys.CONTROL)
                .perform();
    }

    void await(String condition) {
        driver.executeAsyncScript(HELPERS + "const done = arguments[0]; (function check() { (" + condition
                + ") ? done() : setTimeout(check, 20); })();");
    }

    void setWidth(int pixels) {
        driver.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", pixels, "height", 900, "deviceScaleFactor", 1, "mobile", false));
    }

    /** Waits until every chart has the scheme's colours. */
    void preferDark() {
        emulate("screen", "dark");
        await(
                "charts.every(each => !each.plot.checkVisibility() || each.view.getZr().getBackgroundColor() === '#1a2028')");
    }

    /** Does what a browser does on the way to paper of that width. */
    void previewPrint(int pixels) {
        run("dispatchEvent(new Event('beforeprint'))");
        emulate("print", "light");
        setWidth(pixels);
    }

    private void emulate(String media, String colourScheme) {
        driver.executeCdpCommand(
                "Emulation.setEmulatedMedia",
                Map.of(
                        "media",
                        media,
                        "features",
                        List.of(Map.of("name", "prefers-color-scheme", "value", colourScheme))));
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
            // The page does the waiting, which leaves the processor to it.
            isDrawn = Boolean.TRUE.equals(driver.executeAsyncScript("""
                    (function check(done, tries) {
                      const isDrawn = document.body.ariaBusy === 'false';
                      isDrawn || tries === 0 ? done(isDrawn) : setTimeout(check, 20, done, tries - 1);
                    })(arguments[0], 50);"""));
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
