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
import aicsim.validate.Tables;
import aicsim.validate.Validation;
import aicsim.validate.Violation;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayDeque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The table of {@code validate --out}: a row for each case, good or bad, in the order of the input. */
public final class ValidationCsv<P> {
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
        csv.write(accuracy.points(), accuracy.badRows(), out);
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
        csv.write(agreement.points(), agreement.badRows(), out);
    }

    private void text(String name, Function<P, String> cell) {
        columns.put(name, cell);
    }

    private void number(String name, Function<P, Optional<Double>> figure) {
        text(name, point -> figure.apply(point).map(Decimals::plain).orElse(""));
    }

    private void write(List<P> points, List<BadRow> badRows, Writer out) throws IOException {
        out.write(row("place", "id", columns.keySet().stream(), "error"));
        Queue<BadRow> bad = new ArrayDeque<>(badRows);
        for (P point : points) {
            CaseOrigin from = origin.apply(point);
            writeBadRowsBefore(from.number(), bad, out);
            out.write(row(from, columns.values().stream().map(cell -> cell.apply(point)), ""));
        }
        writeBadRowsBefore(Integer.MAX_VALUE, bad, out);
    }

    private void writeBadRowsBefore(int number, Queue<BadRow> bad, Writer out) throws IOException {
        while (!bad.isEmpty() && bad.element().origin().number() < number) {
            BadRow next = bad.remove();
            out.write(row(next.origin(), columns.keySet().stream().map(name -> ""), next.reason()));
        }
    }

    private static String row(CaseOrigin from, Stream<String> cells, String error) {
        return row(from.place().toString(), from.id(), cells, error);
    }

    private static String row(String place, String id, Stream<String> cells, String error) {
        List<String> row = Stream.concat(Stream.concat(Stream.of(place, id), cells), Stream.of(error))
                .toList();
        return TableWriter.line(row);
    }
}
