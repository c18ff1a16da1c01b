package aicsim.cli.report;

import static aicsim.cli.report.Browser.PHONE_PX;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.openqa.selenium.Keys;
import org.w3c.dom.Document;

/** What the shared parts give every page: a phone's width, the keyboard, saved files and paper. */
class EveryPageTest extends InBrowser {
    /** A4 less its margins. */
    private static final int PAPER_PX = 718;

    private static final int WHITE = 0xffffffff;

    /** One test for all three, since opening a page is what takes the time. */
    @ParameterizedTest
    @EnumSource
    void fitsAPhoneAnswersTheKeyboardAndPrintsWhole(Sample sample) {
        open(sample, PHONE_PX);
        List<String> charts = browser.texts("shown('.chart').map(node => node.ariaLabel)");

        assertThat(browser.number("document.documentElement.scrollWidth")).isLessThanOrEqualTo(PHONE_PX);
        assertThat(browser.paintedCharts()).isEqualTo(charts).isNotEmpty();
        assertThat(browser.texts("""
                shown('.chart').flatMap(node => {
                  const view = echarts.getInstanceByDom(node);
                  return view.getZr().storage.getDisplayList(true).filter(shape => shape.type === 'tspan').filter(text => {
                    const box = text.getBoundingRect().clone();
                    box.applyTransform(text.transform);
                    return box.x > -1000 && (box.x < -1 || box.x + box.width > view.getWidth() + 1);
                  }).map(text => `${node.ariaLabel}: ${text.style.text}`);
                })""")).as("texts that a chart's edge cuts").isEmpty();

        browser.run("""
                window.stops = [];
                addEventListener('focusin', event => stops.push(event.target));
                addEventListener('keyup', ({key, target}) => {
                  if (key === 'Home' && target.matches('.chart')) target.said = target.querySelector('.tip')?.checkVisibility();
                });""");
        int stops = (int) browser.number("shown('select, button, .chart, .scroll').length");
        browser.type(Keys.TAB.toString().repeat(stops));
        assertThat(
                        browser.texts(
                                "shown('select, button, .chart').filter(node => !stops.includes(node) && node.tabIndex >= 0).map(node => node.outerHTML)"))
                .as("out of reach with one stop a table")
                .isEmpty();
        for (String chart : charts) {
            browser.run("plot(arguments[0]).focus()", chart);
            browser.type(Keys.HOME);
        }
        assertThat(browser.texts("shown('.chart').filter(node => node.said).map(node => node.ariaLabel)"))
                .isEqualTo(charts);
        assertThat(browser.text("main")).doesNotContain("NaN", "undefined", "Infinity");

        browser.previewPrint(PAPER_PX);
        assertThat(browser.texts("shown('.paper svg')")).hasSameSizeAs(charts);
        assertThat(browser.texts("""
                shown('.paper svg, table, h1, p').filter(node => node.getBoundingClientRect().right > innerWidth + 1)
                  .concat(shown('.scroll').filter(node => node.scrollHeight > node.clientHeight + 1), shown('button, .hint, canvas'))
                  .map(node => node.outerHTML.slice(0, 200))""")).as("cut off or useless on paper").isEmpty();
    }

    @Test
    void chartsFollowTheWindowAndKeepTheirZoom() {
        open(Sample.RUN);
        browser.run("plot('Bandwidth over time').focus()");
        browser.type("+");

        browser.setWidth(PHONE_PX);
        browser.await("charts.every(each => each.view.getWidth() < " + PHONE_PX + ")");
        browser.preferDark();

        assertThat(browser.paintedCharts()).hasSize(6);
        assertThat(browser.number("chart('Bandwidth over time').getOption().series[0].data.length"))
                .as("steps, which must be two pixels wide")
                .isLessThan(PHONE_PX / 2.0);
        assertThat(browser.texts(
                        "(zoom => [zoom.start, zoom.end])(chart('Bandwidth over time').getOption().dataZoom[0])"))
                .containsExactly("25", "75");
    }

    @Test
    void savedFilesStandAloneAndKeepNamesAsText() throws Exception {
        open(Sample.STUDY, PHONE_PX);
        browser.preferDark();

        BufferedImage png = ImageIO.read(new ByteArrayInputStream(browser.save("Latency by percentile", "PNG")));
        int[] pixels = png.getRGB(0, 0, png.getWidth(), png.getHeight(), null, 0, png.getWidth());
        assertThat(png.getWidth()).isEqualTo(1800);
        assertThat(pixels[0]).isEqualTo(WHITE);
        assertThat(Arrays.stream(pixels).filter(pixel -> pixel >>> 24 != 0xff).count())
                .as("transparent")
                .isZero();
        assertThat(Arrays.stream(pixels).filter(pixel -> pixel == 0xffe69f00).count())
                .as("orange")
                .isGreaterThan(100);

        Document svg = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(new ByteArrayInputStream(browser.save("Latency by percentile", "SVG")));
        List<String> texts = IntStream.range(0, svg.getElementsByTagName("text").getLength())
                .mapToObj(at -> svg.getElementsByTagName("text").item(at).getTextContent())
                .toList();
        assertThat(svg.getElementsByTagName("rect")
                        .item(0)
                        .getAttributes()
                        .getNamedItem("fill")
                        .getNodeValue())
                .isEqualTo("#ffffff");
        assertThat(svg.getElementsByTagName("img").getLength()).isZero();
        assertThat(texts)
                .contains("Latency by percentile", "alone: __proto__")
                .anyMatch(text -> text.startsWith(HOSTILE));
        assertThat(texts)
                .filteredOn(text -> text.matches("(alone|shared): .*"))
                .hasSize(6)
                .doesNotHaveDuplicates();

        List<String> lines = savedLines("Kernels");
        assertThat(lines.get(0))
                .startsWith("\uFEFF\"stream\",\"kernel\",\"work\",\"cores\",\"executions\",\"time (µs)\"");
        assertThat(lines.get(3)).startsWith("\"" + Sample.DECODE + "\",\"'=1+\"\"1\"\",2\",\"16x512x512 bf16\",2,3,");
    }

    @Test
    void aSavedTableHasPlainNumbersAndNoFormulas() throws IOException {
        open(Sample.VALIDATION);
        browser.run("""
                const texts = ['+1', '-2', '@a', ' =b', '\\t=c', "'=d", '＝e', 'f=g'];
                const figures = ['1,234.5', '−3.5%', '+2%', '7*', '=1', '', '0', '?'];
                document.querySelector('main').append(section('Odd', null,
                  table(texts.map((text, at) => [text, figures[at]]), [textColumn('=t', row => row[0]), numberColumn('n', row => row[1])])));""");

        assertThat(savedLines("Odd"))
                .containsExactly(
                        "\uFEFF\"'=t\",\"n\"",
                        "\"'+1\",1234.5",
                        "\"'-2\",-3.5%",
                        "\"'@a\",2%",
                        "\"' =b\",\"7*\"",
                        "\"'\t=c\",\"'=1\"",
                        "\"''=d\",",
                        "\"'＝e\",0",
                        "\"f=g\",\"?\"");
    }

    private List<String> savedLines(String section) throws IOException {
        return new String(browser.save(section, "CSV"), UTF_8).lines().toList();
    }
}
