package aicsim.cli;

import static org.assertj.core.api.Assertions.assertThat;

import aicsim.input.Documents;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every link between the project's pages leads somewhere, and the index leads to every page. */
class ManualLinksTest {
    private static final Path DOCS = Path.of("../docs");
    private static final Pattern CODE_BLOCK = Pattern.compile("(?ms)^```.*?^```");
    private static final Pattern RELATIVE_LINK = Pattern.compile("]\\((?!https?:)([^)\\s]+)\\)");
    private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.*)");

    static List<Path> pages() throws IOException {
        List<Path> pages = new ArrayList<>();
        for (Path folder : List.of(Path.of(".."), DOCS, Path.of("../measurements"))) {
            pages.addAll(pagesIn(folder));
        }
        return pages;
    }

    @ParameterizedTest
    @MethodSource("pages")
    void everyLinkLeadsToAFileAndItsHeading(Path page) {
        assertThat(brokenLinks(page)).as("broken links of %s", page).isEmpty();
    }

    @Test
    void theIndexListsEveryPage() throws IOException {
        Path index = DOCS.resolve("README.md");

        assertThat(pagesIn(DOCS))
                .filteredOn(page -> !page.equals(index))
                .isNotEmpty()
                .isSubsetOf(found(RELATIVE_LINK, index).map(DOCS::resolve).toList());
    }

    @Test
    void aMissingFileOrHeadingIsFound(@TempDir Path folder) throws IOException {
        Path page = Files.writeString(folder.resolve("a.md"), """
                ## The files of `--out`
                [1](#the-files-of---out) [2](a.md) [3](https://example.org/b.md) [4](b.md) [5](a.md#comment)
                ```sh
                # comment [6](c.md)
                ```
                """);

        assertThat(brokenLinks(page)).containsExactly("b.md", "a.md#comment");
    }

    private static List<String> brokenLinks(Path page) {
        return found(RELATIVE_LINK, page).filter(link -> !resolves(page, link)).toList();
    }

    private static boolean resolves(Path page, String link) {
        String[] parts = link.split("#", 2);
        Path target = parts[0].isEmpty() ? page : page.resolveSibling(parts[0]);
        return Files.exists(target)
                && (parts.length == 1
                        || found(HEADING, target).map(ManualLinksTest::anchor).anyMatch(parts[1]::equals));
    }

    /** As GitHub makes it. */
    private static String anchor(String heading) {
        return heading.toLowerCase(Locale.ROOT).replaceAll("(?U)[^\\w -]", "").replace(' ', '-');
    }

    /** The first group of each match outside the page's code blocks. */
    private static Stream<String> found(Pattern pattern, Path page) {
        String prose = CODE_BLOCK.matcher(Documents.text(page)).replaceAll("");
        return pattern.matcher(prose).results().map(match -> match.group(1));
    }

    private static List<Path> pagesIn(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> file.toString().endsWith(".md"))
                    .sorted()
                    .toList();
        }
    }
}
