package aicsim.serve.request;

import aicsim.table.Header;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Which of a table's columns, or of a JSON object's keys, hold what. The patterns are of names as a header folds them. */
record TraceColumns(Header header, Optional<String> time, String input, String output, Optional<String> ids) {
    static final String EXPECTED = "input_tokens and output_tokens, or the names that the Azure, BurstGPT, Mooncake or"
            + " Vidur traces have for them";

    private static final Pattern INPUT =
            Pattern.compile("(num)?(input|prompt|prefill|context|request)(tokens|length|len)");
    private static final Pattern OUTPUT =
            Pattern.compile("(num)?(output|completion|decode|generated|response)(tokens|length|len)");
    private static final Pattern TIME =
            Pattern.compile("(?:arrivedat|arrival|arrivaltime|timestamp|datetime|time)(?:[(\\[]?([num]?s)[)\\]]?)?");
    private static final Pattern IDS = Pattern.compile("hashids");

    static boolean areIn(Header header) {
        return !matching(header, INPUT).isEmpty() && !matching(header, OUTPUT).isEmpty();
    }

    static TraceColumns of(Header header) {
        return new TraceColumns(
                header,
                only(header, TIME, "the time of arrival"),
                only(header, INPUT, "the input's length").orElseThrow(),
                only(header, OUTPUT, "the output's length").orElseThrow(),
                only(header, IDS, "the prefix ids"));
    }

    /** The {@code ms} of {@code time_ms} or {@code Arrival (ms)}. The s of {@code times} is none. */
    Optional<String> unitInName() {
        return time.filter(name -> !name.matches("(?i).*\\p{L}{3}(?<![num])s"))
                .map(name -> TIME.matcher(Header.fold(name)))
                .filter(Matcher::matches)
                .map(name -> name.group(1));
    }

    private static Optional<String> only(Header header, Pattern pattern, String meaning) {
        List<String> names = matching(header, pattern);
        if (names.size() > 1) {
            throw header.place()
                    .error(String.join(" and ", names) + " could each be " + meaning + "; rename all but one");
        }
        return names.stream().findFirst();
    }

    private static List<String> matching(Header header, Pattern pattern) {
        return header.names().stream()
                .filter(name -> pattern.matcher(Header.fold(name)).matches())
                .toList();
    }
}
