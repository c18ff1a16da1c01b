package aicsim.cli.text;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class WordDiffTest {
    @Test
    void eachPlaceIsShownWithWhatSurroundsIt() {
        String middle = " same".repeat(30) + " ";
        assertThat(WordDiff.of("bytes=1024" + middle + "end.", "bytes=2048" + middle + "end.;wait"))
                .satisfiesExactly(
                        first -> assertThat(first).startsWith("bytes=[-1024-]{+2048+} same"),
                        second -> assertThat(second).startsWith("...").endsWith("same end.{+;wait+}"));
    }

    @Test
    void textsTooLongToAlignGiveOneShortPlace() {
        String middle = " same".repeat(50_000) + " ";
        assertThat(WordDiff.of("a" + middle + "b", "c" + middle + "d"))
                .singleElement()
                .asString()
                .matches("\\[-a same.*same b-]\\{\\+c same.*same d\\+}")
                .hasSizeLessThan(200);
    }
}
