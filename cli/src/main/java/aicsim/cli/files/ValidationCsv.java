package aicsim.cli.files;

import aicsim.analytic.Estimate;
import aicsim.hardware.aicore.PipeKind;
import aicsim.input.Names;
import aicsim.result.Decimals;
import aicsim.result.TimeRange;
import aicsim.table.TableWriter;
import aicsim.validate.Accuracy;
import aicsim.validate.Agreement;
import aicsim.validate.BadRow;
import aicsim.validate.CaseOrigin;
import aicsim.validate.CaseOutcome;
import aicsim.validate.Cause;
import aicsim.validate.Prediction;
import aicsim.validate.Predictor;
import aicsim.validate.ServingAccuracy;
import aicsim.validate.ServingFigure;
import aicsim.validate.ServingPrediction;
import aicsim.validate.Tables;
import aicsim.validate.Validation;
import aicsim.validate.Violation;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The table of {@code validate --out}: a row for each case, good or bad, in the order of the input. */
public final class ValidationCsv<P> {
    /** Cases that did not run, and the column that says why. */
    private record LeftOut(String column, List<BadRow> rows) {}

    private final Function<P, CaseOrigin> origin;
    private final Map<String, Function<P, String>> columns = new LinkedHashMap<>();

    private ValidationCsv(Function<P, CaseOrigin> origin) {
        this.origin = origin;
    }

    public static void write(Validation validation, Writer out) throws IOException {
        if (validation instanceof Accuracy accuracy) {
            writeAccuracy(accuracy, out);
        } else {
            writeAgreement((Agreement) validation, out);
        }
    }

    public static void write(ServingAccuracy accuracy, Writer out) throws IOException {
        ValidationCsv<ServingPrediction> csv = new ValidationCsv<>(ServingPrediction::origin);
        csv.text("source", point -> point.origin().source());
        csv.text("config", ServingPrediction::config);
        csv.text("chip", point -> point.scenario().chip().name());
        csv.text("statistic", point -> Names.of(point.measurement().statistic()));
        for (ServingFigure figure : ServingFigure.values()) {
            csv.number(figure.column(), point -> point.measured(figure));
            csv.number(Names.of(figure), point -> point.simulated(figure));
            csv.number(Names.of(figure).replace("_ms", "") + "_error", point -> point.error(figure));
        }
        csv.write(
                accuracy.points(),
                List.of(new LeftOut("skipped", accuracy.skipped()), new LeftOut("error", accuracy.badRows())),
                out);
    }

    private static void writeAccuracy(Accuracy accuracy, Writer out) throws IOException {
        ValidationCsv<Prediction> csv =
                new ValidationCsv<>(point -> point.measurement().origin());
        csv.text("source", point -> point.measurement().source());
        csv.text("pair", point -> point.measurement().pair());
        csv.text("chip", point -> point.measurement().chip());
        csv.text("kernel", point -> point.measurement().summary());
        csv.number("measured_us", point -> Optional.of(point.measurement().timeUs()));
        csv.number("time_us", point -> point.micros(Predictor.SIMULATION));
        csv.number("relative_error", point -> point.error(Predictor.SIMULATION));
        csv.text("bound", Prediction::bound);
        for (Predictor model : List.of(Predictor.ROOFLINE, Predictor.ANALYTIC, Predictor.PREDICTED)) {
            csv.number(Names.of(model) + "_us", point -> point.micros(model));
        }
        for (PipeKind pipe : accuracy.pipeErrors().keySet()) {
            csv.number(
                    Tables.measuredColumn(pipe),
                    point -> Optional.ofNullable(point.measurement().pipeUs().get(pipe)));
            csv.number(
                    Names.of(pipe) + "_us",
                    point -> Optional.ofNullable(point.pipeUs().get(pipe)));
        }
        csv.number("time_low_us", point -> point.range().map(TimeRange::lowUs));
        csv.number("time_high_us", point -> point.range().map(TimeRange::highUs));
        csv.write(accuracy.points(), List.of(new LeftOut("error", accuracy.badRows())), out);
    }

    private static void writeAgreement(Agreement agreement, Writer out) throws IOException {
        Predictor subject = agreement.subject();
        ValidationCsv<CaseOutcome> csv = new ValidationCsv<>(CaseOutcome::origin);
        csv.text("chip", CaseOutcome::chip);
        csv.text("timing", point -> Names.of(point.timing()));
        csv.text("kernel", CaseOutcome::kernel);
        csv.number("time_us", point -> Optional.of(point.timeUs()));
        csv.text("bound", CaseOutcome::bound);
        csv.number("analytic_us", point -> point.micros(Predictor.ANALYTIC));
        csv.number("predicted_us", CaseOutcome::predictedUs);
        csv.number("relative_error", point -> point.error(subject));
        csv.text(
                "branch",
                point -> point.analytic().map(Estimate::branch).map(Names::of).orElse(""));
        csv.text("term", point -> point.term().orElse(""));
        for (Cause cause : Cause.values()) {
            csv.number(
                    Names.of(cause) + "_us",
                    point -> Optional.ofNullable(point.causesUs().get(cause)));
        }
        csv.text(
                "broken_invariants",
                point -> point.violations().stream().map(Violation::toString).collect(Collectors.joining("; ")));
        csv.write(agreement.points(), List.of(new LeftOut("error", agreement.badRows())), out);
    }

    private void text(String name, Function<P, String> cell) {
        columns.put(name, cell);
    }

    private void number(String name, Function<P, Optional<Double>> figure) {
        text(name, point -> figure.apply(point).map(Decimals::plain).orElse(""));
    }

    private void write(List<P> points, List<LeftOut> leftOut, Writer out) throws IOException {
        List<String> header = new ArrayList<>(List.of("place", "id"));
        header.addAll(columns.keySet());
        Map<CaseOrigin, Function<String, String>> rows = new TreeMap<>(Comparator.comparingInt(CaseOrigin::number));
        for (P point : points) {
            rows.put(origin.apply(point), name -> columns.getOrDefault(name, none -> "")
                    .apply(point));
        }
        for (LeftOut some : leftOut) {
            header.add(some.column);
            some.rows.forEach(row -> rows.put(row.origin(), name -> name.equals(some.column) ? row.reason() : ""));
        }
        out.write(TableWriter.line(header));
        for (Map.Entry<CaseOrigin, Function<String, String>> row : rows.entrySet()) {
            Stream<String> label =
                    Stream.of(row.getKey().place().toString(), row.getKey().id());
            out.write(TableWriter.line(
                    Stream.concat(label, header.stream().skip(2).map(row.getValue()))
                            .toList()));
        }
    }
}
