package aicsim.validate;

import aicsim.hardware.chip.Timing;
import aicsim.input.Documents;
import aicsim.input.Fields;
import aicsim.input.InputException;
import aicsim.input.Place;
import aicsim.input.Value;
import aicsim.scenario.Scenario;
import aicsim.scenario.ScenarioReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Supplier;

/** The sources of cases. Each case runs in ideal timing, unless its row or the reader's overrides name a timing. */
public final class ValidationCases {
    private final ScenarioReader reader;

    public ValidationCases(ScenarioReader reader) {
        if (reader.overrides().setsStreamKeys()) {
            throw new InputException("--set: each case is one execution of one kernel, so no key of a stream applies");
        }
        this.reader = reader;
    }

    public List<ValidationCase> of(Tables tables) {
        return tables.rows().stream()
                .map(row -> new ValidationCase(row.origin(), () -> row.scenario(Timing.IDEAL), row::predictedUs))
                .toList();
    }

    /** Cases that cover every branch, bound and preset. */
    public List<ValidationCase> builtIn() {
        List<ValidationCase> cases = new ArrayList<>();
        for (Value entry : builtInCases().values()) {
            cases.add(caseOf(new CaseOrigin(cases.size() + 1, entry.place(), entry.key()), entry::asFields));
        }
        return cases;
    }

    /** A seed's cases are the same however many are asked for. */
    public List<ValidationCase> random(int count, long seed) {
        Random seeds = new Random(seed);
        List<ValidationCase> cases = new ArrayList<>();
        for (int number = 1; number <= count; number++) {
            long caseSeed = seeds.nextLong();
            Place place = new Place("random", number);
            cases.add(caseOf(
                    new CaseOrigin(number, place, ""), () -> RandomCase.draw(new Random(caseSeed), place, reader)));
        }
        return cases;
    }

    private ValidationCase caseOf(CaseOrigin origin, Supplier<Fields> keys) {
        return new ValidationCase(origin, () -> scenario(keys.get()), Optional::empty);
    }

    /** The keys are a kernel's, and {@code chip}. */
    private Scenario scenario(Fields keys) {
        Value kernel = keys.without(List.of("chip")).toValue();
        return reader.read(
                Fields.of(keys.place(), Map.of("timing", "ideal"))
                        .with(keys.require("chip"))
                        .with(Value.list(keys.place(), "kernels", List.of(kernel))),
                Path.of(""));
    }

    private static Fields builtInCases() {
        return Documents.yaml("built-in", Documents.resource(ValidationCases.class, "cases.yaml"))
                .asFields();
    }
}
