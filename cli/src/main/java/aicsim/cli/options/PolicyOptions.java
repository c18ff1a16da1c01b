package aicsim.cli.options;

import aicsim.input.InputException;
import aicsim.input.Names;
import aicsim.input.Place;
import aicsim.input.Quantity;
import aicsim.input.Value;
import aicsim.scenario.Overrides;
import aicsim.scenario.Scenario;
import aicsim.serve.Policy;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Stack;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.IParameterPreprocessor;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;

/** {@code --policy} and {@code --find-rate}, which decide between one run and a search for each policy. */
public final class PolicyOptions {
    private static final String USUAL_SHARE = "0.9";

    @Option(
            names = "--policy",
            paramLabel = "POLICY",
            description = "Of a served model: chunked, whole_prompts or split. --find-rate takes a list.")
    private List<String> policies = new ArrayList<>();

    @Option(
            names = "--find-rate",
            paramLabel = "SHARE",
            arity = "0..1",
            preprocessor = OptionalShare.class,
            description = "Find the highest rate at which this share of the requests meets the SLO (default: 0.9).")
    private @Nullable String share;

    /** Does what the options ask. {@code read} gives the scenario under a policy's override, which may be empty. */
    public void run(Function<Overrides, Scenario> read, ScenarioOptions options, RunOptions run) {
        List<Overrides> each = overrides();
        if (share == null && each.size() > 1) {
            throw Place.of("--policy").error("a run has one policy; several go with --find-rate, or in a sweep");
        }
        List<Scenario> scenarios = each.stream().map(read).toList();
        options.warn();
        if (share == null) {
            run.replay(scenarios.get(0));
        } else {
            run.findRate(scenarios, read(share));
        }
    }

    /** Whether the search chooses the rate, so that none need be given. */
    public boolean findsRate() {
        return share != null;
    }

    private List<Overrides> overrides() {
        Place place = Place.of("--policy");
        List<Overrides> each = policies.stream()
                .flatMap(list -> Value.text(place, "", list).asList().stream())
                .map(name -> name.asChoice(Policy.class))
                .distinct()
                .map(policy -> new Overrides(List.of(Value.text(place, "serve.policy", Names.of(policy)))))
                .toList();
        return each.isEmpty() ? List.of(Overrides.NONE) : each;
    }

    private static double read(String share) {
        double value = Value.ofOption("--find-rate", share.replaceFirst("%$", ""))
                        .as(Quantity.NUMBER, -Double.MAX_VALUE, Double.MAX_VALUE)
                / (share.endsWith("%") ? 100 : 1);
        if (value <= 0 || value > 1) {
            throw new InputException(
                    "--find-rate: expected a share above 0 and up to 1, such as 0.9 or 90%, not " + Names.quote(share));
        }
        return value;
    }

    /** Keeps the option from taking the file that follows it for its share. */
    static final class OptionalShare implements IParameterPreprocessor {
        @Override
        @SuppressWarnings("JdkObsolete") // Picocli's choice.
        public boolean preprocess(Stack<String> rest, CommandSpec command, ArgSpec option, Map<String, Object> info) {
            boolean isAttached = "=".equals(info.get("separator"));
            if (!isAttached && (rest.isEmpty() || !rest.peek().matches("[-+]?[\\d.,]*\\d[\\d.,]*%?"))) {
                rest.push(USUAL_SHARE);
            }
            return false;
        }
    }
}
