package aicsim.cli.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import aicsim.cli.files.OutputFile;
import aicsim.cli.json.Json;
import aicsim.hardware.aicore.PipeKind;
import aicsim.input.Documents;
import aicsim.result.Verdict;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.core.util.JsonGeneratorDelegate;
import java.io.IOException;
import java.io.StringWriter;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One HTML file of style, data, ECharts and our scripts. Users' text is only ever in the data, which the scripts show
 * as text. As a second guard, the page's policy lets no other script run and nothing be fetched.
 */
final class Page {
    /** A longer text is cut, so that no name can blow up the page. */
    static final int MOST_CHARS = 400;

    private static final String ECHARTS = "/META-INF/resources/webjars/echarts/5.3.1/dist/echarts.min.js";
    private static final List<String> COMMON_SCRIPTS = List.of(
            "format.js",
            "dom.js",
            "table.js",
            "palette.js",
            "options.js",
            "fit.js",
            "cursor.js",
            "export.js",
            "chart.js");
    private static final String HTML = """
            <!DOCTYPE html>
            <html lang="en">
            <head>
            <meta charset="utf-8">
            <meta http-equiv="Content-Security-Policy"
              content="default-src 'none'; style-src 'unsafe-inline'; script-src '%s' '%s'">
            <meta name="viewport" content="width=device-width, initial-scale=1">
            <title>aicsim</title>
            <style>%s</style>
            </head>
            <body>
            <noscript>This report needs JavaScript. It uses no network.</noscript>
            <main></main>
            <script type="application/json" id="data">%s</script>
            <script>%s</script>
            <script>%s</script>
            </body>
            </html>
            """;

    private Page() {}

    /** The last of the scripts builds the page from the data. */
    static void write(OutputFile file, Map<String, Object> data, String... scripts) {
        data.put(
                "pipe_names",
                PipeKind.ALL.stream()
                        .map(pipe -> List.of(pipe, Verdict.title(pipe)))
                        .toList());
        file.finish(out -> {
            String echarts = resource(ECHARTS);
            StringBuilder own = new StringBuilder("'use strict';\n");
            for (String script :
                    Stream.concat(COMMON_SCRIPTS.stream(), Stream.of(scripts)).toList()) {
                own.append('\n').append(resource(script));
            }
            out.write(HTML.formatted(
                    hash(echarts), hash(own.toString()), resource("page.css"), json(data), echarts, own));
        });
    }

    /** For a text that must not be cut. The page joins the pieces. */
    static List<String> inPieces(String text) {
        return IntStream.iterate(0, start -> start < text.length(), start -> start + MOST_CHARS)
                .mapToObj(start -> text.substring(start, Math.min(text.length(), start + MOST_CHARS)))
                .toList();
    }

    /** Without a {@code <}, nothing can end the script element or open a comment in it. */
    private static String json(Map<String, Object> data) throws IOException {
        StringWriter text = new StringWriter();
        JsonFactory factory =
                JsonFactory.builder().enable(JsonWriteFeature.ESCAPE_NON_ASCII).build();
        try (JsonGenerator out = new ShortStrings(factory.createGenerator(text))) {
            Json.write(out, data);
        }
        return text.toString().replace("<", "\\u003c");
    }

    /** Browsers hash a script after they have made its line ends alike. */
    private static String resource(String name) {
        return Documents.resource(Page.class, name).replace("\r\n", "\n");
    }

    private static String hash(String script) {
        try {
            byte[] digest = MessageDigest.getInstance("SHA-256").digest(script.getBytes(UTF_8));
            return "sha256-" + Base64.getEncoder().encodeToString(digest);
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError("every JDK has SHA-256", e);
        }
    }

    private static final class ShortStrings extends JsonGeneratorDelegate {
        ShortStrings(JsonGenerator out) {
            super(out);
        }

        @Override
        public void writeString(String text) throws IOException {
            super.writeString(text.length() <= MOST_CHARS ? text : text.substring(0, MOST_CHARS) + "…");
        }
    }
}
