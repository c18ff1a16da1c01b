package aicsim.cli.text;

import aicsim.result.Decimals;
import aicsim.study.Replications;
import java.util.Set;
import java.util.stream.Stream;

/** The confidence intervals of several seeds; nothing for one. */
public final class ReplicationsText {
    private ReplicationsText() {}

    public static String of(Replications study) {
        if (study.seeds() == 1) {
            return "";
        }
        Set<String> figures = study.intervals().get(0).keySet();
        TextTable table = new TextTable(
                "l" + "r".repeat(figures.size()),
                Stream.concat(Stream.of("stream"), figures.stream()).toArray(String[]::new));
        for (int i = 0; i < study.intervals().size(); i++) {
            Stream<String> cells = study.intervals().get(i).values().stream()
                    .map(interval -> Decimals.micros(interval.mean()) + " ± "
                            + Decimals.micros(interval.high() - interval.mean()));
            table.add(Stream.concat(Stream.of(study.merged().streams().get(i).name()), cells)
                    .toArray(String[]::new));
        }
        return "\nLatencies above are merged from " + study.seeds()
                + " seeds; kernels and links are those of the first.\n"
                + "Request latency across the seeds, with 95% confidence intervals:\n" + table;
    }
}
